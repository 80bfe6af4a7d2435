cmake_minimum_required(VERSION 3.18...3.31)
project(knobel LANGUAGES CXX)

if(NOT SKBUILD)
  message(FATAL_ERROR "Build Knobel with 'pip install .' or 'make setup', not with CMake alone.")
endif()

find_package(Python 3.11 REQUIRED
  COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# NOMINSIZE: nanobind's default of -Os would stop the sweeps from being unrolled.
nanobind_add_module(_kernel STABLE_ABI NOMINSIZE kernel/module.cpp)
# -O3 would compile for longer and run no faster.
# Functions that pass vectors are always inlined, so the warning about their ABI does not apply.
target_compile_options(_kernel PRIVATE -O2 -Wall -Wextra -Wno-psabi)
install(TARGETS _kernel LIBRARY DESTINATION knobel)
