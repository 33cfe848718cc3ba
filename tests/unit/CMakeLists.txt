find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_executable(
  unit_tests
  plan_test.cpp
  process_test.cpp
  readers_test.cpp
  project_name_test.cpp
  source_test.cpp
  text_test.cpp
)
target_link_libraries(
  unit_tests
  PRIVATE cuweld_diagnose cuweld_scaffold cuweld_source GTest::gtest_main rapidcheck
)

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE cuweld_diagnose)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)

# The code finds its data relative to the program, as in an installation.
set_target_properties(unit_tests fuzz_readers PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
configure_file(
  "${PROJECT_SOURCE_DIR}/generator/source/global-names.txt"
  share/cuweld/global-names.txt
  COPYONLY
)

add_test(NAME unit COMMAND unit_tests)
set_tests_properties(unit PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=300")
