"""A stand-in for Visual Studio 2022, for which Windows' CMake writes real solutions.

It builds nothing. Its MSBuild answers CMake's questions about the compilers as the real one does.
"""

import json
import shutil
import xml.etree.ElementTree as ET

from wine import TOOLKIT, windows_path

from harness import write_files

TOOLSET = "14.44.35207"
VERSION = "17.14.36000.0"
SDK = "10.0.22621.0"
RULES = "MSBuild/Microsoft/VC/v170/BuildCustomizations"
MSBUILD = "MSBuild/Current/Bin/amd64/MSBuild.exe"
DEVENV = "Common7/IDE/devenv.com"


def identity(**facts):
    """What CMake looks for in a program that a compiler has built."""
    facts = {"platform": "Windows", "arch": "x64", "extensions_default": "OFF"} | facts
    return "".join(f"INFO:{name}[{value}]\n" for name, value in facts.items())


class VisualStudio:
    def __init__(self, folder, replay, msvc="19.44.35207", integration="13.0", toolkit=TOOLKIT):
        self.folder = folder / "Visual Studio"
        self.vswhere = folder / "Installer/vswhere.exe"
        self.kits = folder / "Windows Kits"
        self.toolkit = toolkit
        self.cl = self.folder / f"VC/Tools/MSVC/{TOOLSET}/bin/Hostx64/x64/cl.exe"
        files = {
            self.cl: "",
            self.folder / "VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt": TOOLSET + "\n",
            self.folder / RULES / "masm.props": "",
            self.kits / f"Include/{SDK}/um/windows.h": "",
        }
        if integration:
            files[self.folder / RULES / f"CUDA {integration}.props"] = ""
        write_files(folder, {path.relative_to(folder): text for path, text in files.items()})
        for program in (self.folder / MSBUILD, self.folder / DEVENV, self.vswhere):
            (program.parent / "answers").mkdir(parents=True)
            shutil.copy(replay, program)
        self.answers = (self.folder / MSBUILD).with_name("answers")
        self._describe_compilers(msvc)
        listed = {
            "displayName": "Visual Studio Community 2022",
            "installationPath": windows_path(self.folder),
            "installationVersion": VERSION,
        }
        write_files(self.vswhere.parent, {"answers/default.txt": json.dumps([listed])})

    def _describe_compilers(self, msvc):
        host = {"compiler": "MSVC", "compiler_version": msvc}
        nvcc = {"compiler": "NVIDIA", "compiler_version": "13.0.88"}
        simulated = {"simulate": "MSVC", "simulate_version": msvc}
        libraries = windows_path(self.toolkit / "lib/x64")
        cuda_report = [
            f"  CMAKE_CUDA_COMPILER={windows_path(self.toolkit / 'bin/nvcc.exe')}",
            f'#$ INCLUDES="-I{windows_path(self.toolkit / "include")}"',
            f'#$ LIBRARIES= "/LIBPATH:{libraries}"',
            "#$ cicc -arch compute_75",
            f'link.exe /OUT:CompilerIdCUDA.exe "/LIBPATH:{libraries}" cudart_static.lib',
        ]
        answers = {
            "VCTargetsPath.txt": f"Build started.\n  VCTargetsPath={windows_path((self.folder / RULES).parent)}\\\n",
            "CompilerIdC.txt": f"  CMAKE_C_COMPILER={windows_path(self.cl)}\n",
            "CompilerIdC.exe": identity(**host, standard_default=90),
            "CompilerIdCXX.txt": f"  CMAKE_CXX_COMPILER={windows_path(self.cl)}\n",
            "CompilerIdCXX.exe": identity(**host, standard_default=14),
            "CompilerIdCUDA.txt": "\n".join(cuda_report) + "\n",
            "CompilerIdCUDA.exe": identity(**nvcc, **simulated, standard_default=17),
            "cmTC.exe": "INFO:sizeof_dptr[08]\n",
        }
        write_files(self.answers, answers)
        self._fortran = identity(compiler="IntelLLVM", compiler_version="2025.0.0", **simulated)

    def add_fortran(self):
        """Intel's projects are built by devenv."""
        answers = {
            "CompilerIdFortran.txt": f"  CMAKE_Fortran_COMPILER={windows_path(self.cl)}\n",
            "CompilerIdFortran.exe": self._fortran,
            "cmTC.exe": "INFO:sizeof_dptr[08]\n",
        }
        write_files((self.folder / DEVENV).with_name("answers"), answers)

    @property
    def variables(self):
        """CMake would ask Windows for the installed Visual Studio, so here it is told."""
        return {
            "CMAKE_GENERATOR": "Visual Studio 17 2022",
            "CMAKE_GENERATOR_INSTANCE": f"{windows_path(self.folder)},version={VERSION}",
            "CMAKE_WINDOWS_KITS_10_DIR": self.kits,
            "CUDA_PATH": self.toolkit,
            "CUDA_PATH_V13_0": self.toolkit,
        }


class ProjectFile:
    """A .vcxproj that CMake has written."""

    def __init__(self, path):
        self.root = ET.parse(path).getroot()

    def items(self, kind):
        """The names of its files of a kind such as ClInclude."""
        found = self.root.findall(f"{{*}}ItemGroup/{{*}}{kind}")
        return {item.get("Include").replace("\\", "/").rpartition("/")[2] for item in found}

    def setting(self, tool, name, configuration="Release"):
        for group in self.root.findall("{*}ItemDefinitionGroup"):
            if f"'{configuration}|x64'" in group.get("Condition"):
                return group.findtext(f"{{*}}{tool}/{{*}}{name}", "")
        raise AssertionError(f"there is no configuration {configuration}|x64")
