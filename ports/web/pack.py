"""Makes the static folder from the linked program: site/ in the build folder."""

import argparse
import gzip
import hashlib
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
# These never call code that can be interrupted, so Asyncify need not make them larger and slower.
STEADY_LIBRARIES = "cairo pixman freetype harfbuzz raqm fribidi png z unibreak utf8proc".split()
CALL_BACK = {"qsort", "qsort_r", "__qsort_r", "wrapper_cmp", "sift", "trinkle", "bsearch"}


def functions_in(nm, files):
    listing = subprocess.run(
        [nm, "--defined-only", "--portability", *files], check=True, capture_output=True, text=True
    )
    rows = (line.split() for line in listing.stdout.splitlines())
    return {row[0] for row in rows if len(row) > 1 and row[1] in "TtW"}


def make_interruptible(options, linked, result):
    libraries = options.libraries / "lib"
    steady = [options.libc, *(libraries / f"lib{name}.a" for name in STEADY_LIBRARIES)]
    # A name that two files give their own functions is taken for the one that may be interrupted.
    others = [path for path in libraries.glob("*.a") if path not in steady]
    others += [*options.build.glob("src/*/*.a"), *options.build.glob("kernels/**/*.o")]
    names = functions_in(options.nm, steady) - functions_in(options.nm, others) - CALL_BACK
    listed = options.build / "steady-functions.txt"
    listed.write_text("\n".join(sorted(names & functions_in(options.nm, [linked]))))
    subprocess.run(
        [
            options.wasm_opt,
            linked,
            "--optimize-level=1",
            "--asyncify",
            "--pass-arg=asyncify-ignore-imports",
            f"--pass-arg=asyncify-removelist@@{listed}",
            "-o",
            result,
        ],
        check=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("build", "libraries", "libc", "nm", "wasm-opt"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    options = parser.parse_args()

    linked, packed = options.build / "upsweep.wasm", options.build / "upsweep.bin"
    if not packed.exists() or packed.stat().st_mtime < linked.stat().st_mtime:
        module = options.build / "interruptible.wasm"
        make_interruptible(options, linked, module)
        # Plain hosts do not compress, so the page unpacks it. They might act on the ending ".gz".
        packed.write_bytes(gzip.compress(module.read_bytes(), mtime=0))

    page = HERE / "site/index.html"
    parts = [packed, options.build / "upsweep.js", *sorted(set(page.parent.iterdir()) - {page})]
    # A folder named by its contents keeps a cache from mixing two versions.
    folder = "app-" + hashlib.sha256(b"".join(part.read_bytes() for part in parts)).hexdigest()[:8]
    site = options.build / "site"
    site.mkdir(exist_ok=True)
    for earlier in site.glob("app-" + "[0-9a-f]" * 8):
        shutil.rmtree(earlier)
    (site / folder).mkdir()
    for part in parts:
        shutil.copy(part, site / folder)
    text = page.read_text().replace("@FOLDER@", folder)
    (site / "index.html").write_text(text.replace("@BYTES@", str(packed.stat().st_size)))
    shutil.copy(options.build / "licences.txt", site)


if __name__ == "__main__":
    main()
