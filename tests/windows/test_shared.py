"""The end-to-end tests of the other folder that hold on Windows too, run against cuweld.exe.

What they build, they build here on Linux, from the files that cuweld.exe wrote.
"""

# ruff: noqa: F401
import pytest
from test_add_kernel import demo, test_a_reformatted_file_is_followed
from test_adopt import (
    test_an_old_project_with_a_custom_build_step,
    test_find_cuda_is_replaced_in_place,
    test_visual_studio,
)
from test_bind import test_a_header_of_every_sort
from test_check import (
    test_fix_changes_no_other_byte,
    test_fortran_interfaces,
    test_no_false_alarm,
    test_only_the_named_file_is_reported,
    test_what_the_files_alone_show,
)
from test_explain import (
    test_an_unknown_failure_shows_its_first_error,
    test_recorded_failures_in_every_disguise,
    test_the_message_has_the_line_to_add,
)
from test_new import (
    test_a_folder_in_use_is_refused,
    test_dry_run_is_the_diff_of_the_real_run,
    test_list_shows_the_kinds,
    test_usage_mistakes,
)
from test_update import old, test_an_unedited_project_becomes_a_new_one
from wine_cuweld import WITH_LIBCLANG

import harness

pytestmark = pytest.mark.platforms


@pytest.fixture(autouse=True)
def use_cuweld_exe(monkeypatch, exe):
    on_linux = harness.start_cuweld

    def start(command, *arguments, **options):
        if command in ("run", "emulate"):
            return on_linux(command, *arguments, **options)
        return exe(command, *arguments, **WITH_LIBCLANG | options)

    monkeypatch.setattr(harness, "start_cuweld", start)
