#include "scaffold/python_names.hpp"

#include "support/text.hpp"

namespace cuweld {
namespace {

// Those that are keywords of C++ too are refused for every project.
constexpr std::string_view keywords =
    "as assert def del elif except finally from global import in is lambda nonlocal pass raise "
    "with yield async await None True False";

// The public names of sys.stdlib_module_names, for Python 3.9 to 3.14.
constexpr std::string_view standard_modules =
    "abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit "
    "audioop base64 bdb binascii binhex bisect builtins bz2 calendar cgi cgitb chunk cmath cmd "
    "code codecs codeop collections colorsys compileall compression concurrent configparser "
    "contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm "
    "decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler "
    "fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc genericpath getopt "
    "getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr "
    "imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging "
    "lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt "
    "multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os "
    "ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib "
    "posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat "
    "queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select "
    "selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd "
    "sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
    "subprocess sunau symbol symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile "
    "termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback "
    "tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv "
    "warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile "
    "zipimport zlib zoneinfo";

// What pip, the build, pytest and the array libraries import.
constexpr std::string_view tools =
    "colorama conftest cupy cupyx exceptiongroup filelock fsspec functorch iniconfig jinja2 "
    "markupsafe mpmath nanobind networkx numpy nvidia packaging pathspec pip pluggy py pygments "
    "pytest scikit_build_core setuptools sitecustomize sympy test_package test_saxpy test_snake "
    "tomli torch torchgen triton typing_extensions usercustomize";

}  // namespace

std::string python_name(const std::string& name) {
  return is_listed(name, keywords) ? name + "_" : name;
}

bool is_taken_in_python(std::string_view name) {
  return is_listed(name, keywords) || is_listed(name, standard_modules) || is_listed(name, tools);
}

}  // namespace cuweld
