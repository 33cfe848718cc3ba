"""Stand-ins for Visual Studio's compiler, linker and libraries, with which NVIDIA's nvcc.exe works.

The tools are zig's clang and lld, and the C library and Windows' headers are Wine's. A build with
them proves what CMake and nvcc.exe do, but not that Microsoft's compiler accepts the code.
"""

import shutil
import struct
import subprocess
from pathlib import Path

from visual_studio import TOOLSET
from wine import WINDOWS_TOOLS, for_windows, windows_path

from harness import run

ZIG = WINDOWS_TOOLS / "zig/ziglang/zig.exe"
SOURCES = Path(__file__).resolve().parent / "stand-ins/msvc"
WINE_HEADERS = Path("/usr/include/wine/wine")
WINE_LIBRARIES = Path("/usr/lib/x86_64-linux-gnu/wine/x86_64-windows")

ZIG_ARGUMENTS = {
    "cl.exe": [
        "clang",
        "--driver-mode=cl",
        "--target=x86_64-pc-windows-msvc",
        "-fms-compatibility-version=19.44",
        # CMake and CUDA's headers must take it for MSVC.
        "-U__clang__",
        # nvcc registers its device code through variables that nothing refers to.
        "-Xclang",
        "-fkeep-persistent-storage-variables",
        # nvcc learns what a file includes from the #line directives that cl writes.
        "-Xclang",
        "-fuse-line-directives",
        # cl names each file that it compiles.
        "/showFilenames",
        # clang's warnings are not cl's, and it has hundreds about each file that nvcc writes.
        "-w",
        # CUDA's headers use these names from Microsoft's, and must agree with Wine's declarations.
        "-D_CRTIMP=",
        "-D_ACRTIMP=",
        "-D__CRTDECL=__cdecl",
        # This makes WCHAR the same type as wchar_t.
        "-DWINE_UNICODE_NATIVE",
    ],
    "link.exe": ["lld-link"],
    "lib.exe": ["lib"],
}

# Each of these is all of standard_library.h.
CPP_HEADERS = [
    "algorithm",
    "cctype",
    "chrono",
    "cmath",
    "cstdarg",
    "cstddef",
    "cstdio",
    "cstdlib",
    "cstring",
    "exception",
    "fstream",
    "functional",
    "limits",
    "memory",
    "new",
    "numeric",
    "sstream",
    "stdexcept",
    "string",
    "type_traits",
    "utility",
    "vector",
]

# The C library, and those that CMake links to every program.
WINDOWS_LIBRARIES = [
    "ucrtbase",
    "ntdll",
    "advapi32",
    "comdlg32",
    "gdi32",
    "kernel32",
    "ole32",
    "oleaut32",
    "shell32",
    "user32",
    "uuid",
    "winspool",
]


def install_msvc(visual_studio: Path) -> dict:
    """Fills the folder. Returns the arguments of Wine.run for an x64 Native Tools prompt."""
    toolset = visual_studio / "VC/Tools/MSVC" / TOOLSET
    tools, headers, libraries = (
        toolset / "bin/Hostx64/x64",
        toolset / "include",
        toolset / "lib/x64",
    )
    _install_tools(tools)
    _install_headers(headers)
    _install_libraries(libraries)
    variables = {
        "INCLUDE": [headers, WINE_HEADERS / "msvcrt", WINE_HEADERS / "windows"],
        "LIB": [libraries],
        # There is no rc.exe or mt.exe to embed a manifest.
        "LDFLAGS": "/MANIFEST:NO",
    }
    _install_scripts(visual_studio / "VC/Auxiliary/Build", tools, variables)
    return {"path": [tools], **variables}


def _install_tools(folder):
    folder.mkdir(parents=True)
    zig = folder / "zig.exe"
    _copy_with_sections_on_pages(ZIG, zig)
    shim = folder / "shim.exe"
    run("x86_64-w64-mingw32-g++-posix", "-static", "-s", SOURCES / "shim.cpp", "-o", shim)
    for name, arguments in ZIG_ARGUMENTS.items():
        shutil.copy(shim, folder / name)
        command = subprocess.list2cmdline([windows_path(zig), *arguments]) + " "
        (folder / f"{name}.command").write_text(command, encoding="utf-16-le")
    shim.unlink()


def _copy_with_sections_on_pages(program, copy):
    """Wine maps such a program, but reads any other whole, which for zig takes 0.5 s a start."""
    image = memoryview(program.read_bytes())
    (header,) = struct.unpack_from("<I", image, 0x3C)
    section_count, optional_header_size = struct.unpack_from("<H12xH", image, header + 6)
    with copy.open("wb") as file:
        file.write(image[:4096])
        for index in range(section_count):
            fields = header + 24 + optional_header_size + 40 * index + 12
            address, size, position = struct.unpack_from("<III", image, fields)
            # A section's address in memory is on a page, so it serves as its new position.
            file.seek(fields + 8)
            file.write(struct.pack("<I", address))
            file.seek(address)
            file.write(image[position : position + size])
    copy.chmod(0o755)


def _install_headers(folder):
    shutil.copytree(SOURCES / "include", folder)
    for name in CPP_HEADERS:
        (folder / name).write_text("#include <standard_library.h>\n")


def _install_libraries(folder):
    folder.mkdir(parents=True)
    for name in WINDOWS_LIBRARIES:
        shutil.copy(WINE_LIBRARIES / f"lib{name}.a", folder / f"{name}.lib")
    # Wine's own entry points run no constructors, and bring a `main` that would hide a missing one.
    entry_points = [f"crt_{name}.o" for name in ("main", "wmain", "winmain", "wwinmain")]
    run("x86_64-w64-mingw32-ar", "ds", "ucrtbase.lib", *entry_points, cwd=folder)

    sources = [SOURCES / "program.c", SOURCES / "runtime.c"]
    run("x86_64-w64-mingw32-gcc-posix", "-c", "-O1", "-fno-builtin", *sources, cwd=folder)
    # One for each of /MT, /MTd, /MD and /MDd.
    for name in ("libcmt", "libcmtd", "msvcrt", "msvcrtd"):
        run("x86_64-w64-mingw32-ar", "rcs", f"{name}.lib", "program.o", "runtime.o", cwd=folder)
    # Objects ask for these, and need nothing from them.
    for name in ("libcpmt", "oldnames"):
        run("x86_64-w64-mingw32-ar", "rcs", f"{name}.lib", cwd=folder)


def _install_scripts(folder, tools, variables):
    """nvcc runs vcvars64.bat, and refuses a cl.exe that has no vcvarsall.bat either."""
    folder.mkdir(parents=True)
    lines = [f'@set "PATH={windows_path(tools)};%PATH%"']
    lines += [f'@set "{name}={for_windows(value)}"' for name, value in variables.items()]
    for name in ("vcvars64.bat", "vcvarsall.bat"):
        (folder / name).write_text("\n".join(lines) + "\n", newline="\r\n")
    (folder / "Microsoft.VCToolsVersion.default.txt").write_text(TOOLSET + "\n")
