cmake_minimum_required(VERSION 3.18...3.31)
project(knobel LANGUAGES NONE)

if(NOT SKBUILD)
  message(FATAL_ERROR "Build Knobel with 'pip install .' or 'make setup', not with CMake alone.")
endif()

set(KERNEL_SOURCES "${PROJECT_SOURCE_DIR}/kernel/module.cpp")
# -O3 would compile for longer and run no faster.
# Functions that pass vectors are always inlined, so the warning about their ABI does not apply.
set(KERNEL_OPTIONS -O2 -Wall -Wextra -Wno-psabi)

if(WIN32 OR WINDOWS_PYTHON)
  include(kernel/windows.cmake)
  return()
endif()

enable_language(CXX)
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  message(FATAL_ERROR "The kernel needs the vector extensions of GCC or Clang.")
endif()

find_package(Python 3.11 REQUIRED
  COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# NOMINSIZE: nanobind's default of -Os would stop the sweeps from being unrolled.
nanobind_add_module(_kernel STABLE_ABI NOMINSIZE ${KERNEL_SOURCES})
target_compile_options(_kernel PRIVATE ${KERNEL_OPTIONS})
install(TARGETS _kernel LIBRARY DESTINATION knobel)
