"""Format and compile the kernel: `python -m kernel.build`. It needs only the `kernel` extra.

The result is committed, so that installing needs no compiler. It ends with a digest of its source,
by which a test knows that it is up to date.
"""

import subprocess
import sys
from hashlib import sha256
from pathlib import Path

SOURCE = Path(__file__).parent
TARGET = SOURCE.parent / "app/hemloch/bots/kernel.wasm"
FLAGS = (
    "--target=wasm32-freestanding", "-std=gnu11", "-O2", "-msimd128", "-mbulk-memory",
    "-mnontrapping-fptoint", "-ffp-contract=off", "-fno-strict-aliasing", "-nostdlib", "-Wall",
    "-Werror", "-Wl,--no-entry", "-Wl,-z,stack-size=2097152", "-s",
)  # fmt: skip


def _sources() -> list[Path]:
    return sorted(SOURCE.glob("*.[ch]"))


def stamp() -> bytes:
    """A custom section of WebAssembly, named `source`."""
    texts = [path.read_text(encoding="utf-8") for path in _sources()]
    section = b"\x06source" + sha256("\0".join([*FLAGS, *texts]).encode()).digest()
    return bytes([0, len(section)]) + section


def main() -> None:
    subprocess.run([Path(sys.executable).with_name("clang-format"), "-i", *_sources()], check=True)
    compiler = [sys.executable, "-m", "ziglang", "cc"]
    subprocess.run([*compiler, *FLAGS, SOURCE / "kernel.c", "-o", TARGET], check=True)
    TARGET.write_bytes(TARGET.read_bytes() + stamp())
    TARGET.chmod(0o644)


if __name__ == "__main__":
    main()
