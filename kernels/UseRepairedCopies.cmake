# use_repaired_copies(SOURCES_VARIABLE FOLDER WRONG_FORM...)
#
# Replaces NAME.cu in the list of sources by FOLDER/NAME_wrong.cu, for each wrong
# form that has a copy there.
function(use_repaired_copies sources_variable folder)
  set(sources ${${sources_variable}})
  foreach(wrong_form IN LISTS ARGN)
    set(copy ${folder}/${wrong_form})
    if(NOT EXISTS ${copy})
      continue()
    endif()

    file(SHA256 ${copy} copy_hash)
    file(SHA256 ${PROJECT_SOURCE_DIR}/${wrong_form} original_hash)
    if(copy_hash STREQUAL original_hash)
      message(FATAL_ERROR "${copy} is unrepaired and may hang: repair or remove it")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${copy})

    string(REPLACE _wrong "" right_form ${wrong_form})
    message(STATUS "Testing ${copy} in place of ${right_form}")
    list(REMOVE_ITEM sources ${right_form})
    list(APPEND sources ${copy})
  endforeach()

  if("${sources}" STREQUAL "${${sources_variable}}")
    message(FATAL_ERROR "${folder} holds no copy of a wrong form")
  endif()
  set(${sources_variable} ${sources} PARENT_SCOPE)
endfunction()
