"""Write the pinned requirements and the conda environment from pyproject.toml: `make lock`."""

import subprocess
import sys
from pathlib import Path

ENVS = Path(__file__).parent
HEADER = "# Made from pyproject.toml by `make lock`. Do not edit.\n"
PYTHON = (ENVS.parent / ".python-version").read_text().strip()
CONDA = f"""\
channels:
  - conda-forge
dependencies:
  - python={PYTHON}
  - immutables  # Snakemake needs it, and pip would have to compile it.
  - pip
  - pip:
"""


def pins(*options: str) -> list[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml"]
    command += ["--universal", f"--python-version={PYTHON}", "--no-header", "--no-annotate"]
    return subprocess.check_output([*command, *options], cwd=ENVS.parent, text=True).splitlines()


if __name__ == "__main__":
    requirements = ENVS / "requirements.txt"
    # Given as the output file, the old pins stay where they can. Delete it to upgrade them all.
    everything = pins("--extra=dev", f"--output-file={requirements}")
    requirements.write_text(HEADER + "\n".join(everything) + "\n")
    packages = "".join(f'      - "{pin}"\n' for pin in pins(f"--constraints={requirements}"))
    (ENVS / "hubsieve.yaml").write_text(HEADER + CONDA + packages)
