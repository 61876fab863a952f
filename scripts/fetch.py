import os
from pathlib import Path

from hubsieve.downloads.cache import Cache
from hubsieve.downloads.roles import fetch_role
from hubsieve.workflow.job import running

with running(globals()) as job:
    cache, link = Cache(Path(job.params.cache), job.params.services), Path(job.output.link)
    earlier = Path(job.input.earlier) if job.input.earlier else None
    path = fetch_role(cache, job.params.settings["source"], job.wildcards.role, earlier)
    link.unlink(missing_ok=True)
    link.symlink_to(os.path.relpath(path.resolve(), link.parent.resolve()))
