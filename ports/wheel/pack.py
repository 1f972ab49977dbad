"""Packs a built program as a wheel, and prints the wheel's path."""

import argparse
import base64
import hashlib
import re
import stat
import subprocess
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
METADATA = """\
Metadata-Version: 2.1
Name: upsweep
Version: {version}
Summary: Learn GPU parallel patterns by stepping through real CUDA kernels, with or without a GPU
Requires-Python: >=3.8
Provides-Extra: compiler
Requires-Dist: ziglang==0.17.*; extra == "compiler" and sys_platform == "win32"
Requires-Dist: nvidia-cuda-nvcc==13.*; extra == "compiler" and sys_platform == "linux"
Requires-Dist: nvidia-cuda-cccl==13.*; extra == "compiler" and sys_platform == "linux"
"""


def platform_of(program: Path) -> str:
    if program.suffix == ".exe":
        return "win_amd64"
    listing = subprocess.run(
        ["readelf", "--version-info", program], check=True, capture_output=True, text=True
    )
    newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", listing.stdout))
    return f"manylinux_2_{newest}_x86_64"


def record_of(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def pack(program: Path, version: str, folder: Path) -> Path:
    tag = f"py3-none-{platform_of(program)}"
    info = f"upsweep-{version}.dist-info"
    inner_program = f"upsweep/{program.name}"
    files = {
        "upsweep/__init__.py": (HERE / "upsweep/__init__.py").read_bytes(),
        inner_program: program.read_bytes(),
        f"{info}/licences.txt": (program.parent / "licences.txt").read_bytes(),
        f"{info}/METADATA": METADATA.format(version=version).encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        f"{info}/entry_points.txt": b"[console_scripts]\nupsweep = upsweep:main\n",
    }
    records = "".join(record_of(name, contents) for name, contents in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"upsweep-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name == inner_program else 0o644)) << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("version")
    parser.add_argument("folder", type=Path)
    print(pack(**vars(parser.parse_args())))
