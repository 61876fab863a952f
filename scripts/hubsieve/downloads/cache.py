"""The download cache. Only checked files enter it, and a filled one needs no network."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import requests
import tenacity
from filelock import FileLock
from tqdm import tqdm
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from hubsieve.downloads.catalog import Download
from hubsieve.downloads.content import fault, sha256
from hubsieve.downloads.record import write_record
from hubsieve.files import store
from hubsieve.messages import InputError
from hubsieve.settings.references import Services

TRIES = 5
TIMEOUT_SECONDS = 60
LONGEST_WAIT_SECONDS = 600
# S3 answers 403 for a file that is not there, while NCBI does so when it is busy.
BUSY_WITH_403 = ("geo_ftp", "geo_web")


class NotFound(InputError):
    """The server has no such file."""


@dataclass(frozen=True)
class Cache:
    folder: Path
    services: Services

    def has(self, download: Download) -> bool:
        return (self.folder / download.name).exists()

    def fetch(self, download: Download, pinned: str | None = None) -> Path:
        path = self.folder / download.name
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            # One connection to a service at a time, and no file fetched twice.
            with FileLock(self.folder / f".{download.service}.lock"):
                if not path.exists():
                    self._download(download, path, pinned)
                    return path
        if problem := fault(path, download, pinned):
            raise InputError(f"{path} {problem}. Replace it, or delete it to download it again.")
        return path

    def url(self, service: str, path: str) -> str:
        return f"{getattr(self.services, service).rstrip('/')}/{path}"

    def save(self, service: str, path: str, target: Path) -> None:
        """Write the body at `path`, trying again after a busy server or a broken connection."""
        absent = (404,) if service in BUSY_WITH_403 else (403, 404)
        backoff = tenacity.wait_exponential(self.services.retry_seconds)
        tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(requests.RequestException),
            stop=tenacity.stop_after_attempt(TRIES),
            wait=lambda state: max(backoff(state), _asked_wait(state)),
            reraise=True,
        )(_stream, self.url(service, path), target, absent)

    def _download(self, download: Download, path: Path, pinned: str | None) -> None:
        mend = f"Try again later, or fetch the file by hand and save it as {path}."
        urls = [self.url(download.service, candidate) for candidate in download.paths]
        for url, candidate in zip(urls, download.paths, strict=True):
            try:
                with store.atomic(path) as partial:
                    self.save(download.service, candidate, partial)
                    if problem := fault(partial, download, pinned):
                        raise InputError(f"The answer from {url} {problem}. {mend}")
                    write_record(path, url, sha256(partial))
                return
            except NotFound:
                continue
            except requests.RequestException as error:
                raise InputError(f"{url} failed {TRIES} times: {error}. {mend}") from None
        raise NotFound(
            f"There is no file at {' or '.join(urls)}. Check the name in the config, or fetch the "
            f"file by hand and save it as {path}."
        )


def _stream(url: str, target: Path, absent: tuple[int, ...]) -> None:
    headers = {"User-Agent": f"hubsieve/{version('hubsieve')}"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        if response.status_code in absent:
            raise NotFound(url)
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0)) or None
        name = url.rpartition("/")[2][-50:]
        with (
            target.open("wb") as file,
            tqdm(desc=name, total=size, unit="B", unit_scale=True, mininterval=1) as progress,
        ):
            for chunk in response.iter_content(2**18):
                progress.update(file.write(chunk))


def _asked_wait(state: tenacity.RetryCallState) -> float:
    response = getattr(state.outcome and state.outcome.exception(), "response", None)
    asked = "" if response is None else response.headers.get("Retry-After", "")
    try:
        return min(Retry().parse_retry_after(asked), LONGEST_WAIT_SECONDS)
    except InvalidHeader:
        return 0
