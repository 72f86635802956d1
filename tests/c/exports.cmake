# LIBRARY exports exactly the functions of HEADER, and the program TESTS calls each of them.

function(symbols_of result file)
    execute_process(COMMAND "${NM}" --dynamic --portability ${ARGN} "${file}" OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE " [^\n]*\n" ";" names "${text}")
    list(FILTER names INCLUDE REGEX ".")
    set(${result} "${names}" PARENT_SCOPE)
endfunction()

function(expect_among list other fault)
    set(rest ${${list}})
    list(REMOVE_ITEM rest ${${other}})
    if(rest)
        message(SEND_ERROR "${fault}: ${rest}")
    endif()
endfunction()

file(STRINGS "${HEADER}" declared REGEX "^SINEW_C_API ")
string(REGEX MATCHALL "sinew_[a-z0-9_]+[(]" declared "${declared}")
string(REPLACE "(" "" declared "${declared}")
symbols_of(exported "${LIBRARY}" --defined-only)
symbols_of(called "${TESTS}" --undefined-only)

expect_among(exported declared "Exported, but not in the header")
expect_among(declared exported "In the header, but not exported")
expect_among(declared called "Called by no test")
