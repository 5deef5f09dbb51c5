# find_package(synclint) defines the imported program synclint::synclint and
#
#   synclint_add_check(TARGET [ALL] [OPTIONS OPTION...])
#
# which adds TARGET-synclint: a target that checks TARGET's CUDA and HIP sources
# with the flags they are built with. The target `synclint` runs every such
# check. With ALL, so does the default build.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(synclint_FOUND FALSE)
  set(synclint_NOT_FOUND_MESSAGE "synclint_add_check needs CMake 3.20 or later")
  return()
endif()

if(NOT TARGET synclint::synclint)
  add_executable(synclint::synclint IMPORTED GLOBAL)
  get_filename_component(_synclint_program
    "${CMAKE_CURRENT_LIST_DIR}/../../../bin/synclint" REALPATH)
  set_target_properties(synclint::synclint PROPERTIES IMPORTED_LOCATION "${_synclint_program}")
  unset(_synclint_program)
endif()

function(synclint_add_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG ALL "" OPTIONS)
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "synclint_add_check: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "synclint_add_check: '${target}' is not a target")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "synclint_add_check: ${CMAKE_GENERATOR} writes no compile_commands.json")
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)

  # The expression also sees sources that are added later.
  set(files "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,INCLUDE,\\.(cu|hip)$>")
  get_target_property(sources ${target} SOURCES)
  get_target_property(directory ${target} SOURCE_DIR)
  list(FILTER sources EXCLUDE REGEX "\\.(cu|hip)$|\\$<")
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${directory}")
    get_source_file_property(language "${source}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(language MATCHES "^(CUDA|HIP)$")
      list(APPEND files "${source}")
    endif()
  endforeach()

  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  add_custom_target(${target}-synclint ${all}
    COMMAND synclint::synclint -p "${CMAKE_BINARY_DIR}" ${ARG_OPTIONS} ${files}
    WORKING_DIRECTORY "${directory}"
    COMMENT "Checking the barriers of ${target}"
    COMMAND_EXPAND_LISTS VERBATIM USES_TERMINAL)

  if(NOT TARGET synclint)
    add_custom_target(synclint)
  endif()
  add_dependencies(synclint ${target}-synclint)
endfunction()
