# What each example must do. check_FOLDER() runs `program`, and examples/README.md has the sample's figures.

# Mesa keeps a few bytes to the end, so leaks are not looked for where it is loaded.
set(with_mesa "${CMAKE_COMMAND}" -E env ASAN_OPTIONS=detect_leaks=0)

# expect(PATTERN) fails unless the last output matches, and leaves the pattern's groups in CMAKE_MATCH_n.
macro(expect pattern)
    if(NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "No \"${pattern}\" in the output of ${program}\n${output}")
    endif()
endmacro()

function(expect_between what value low high)
    if(NOT (value GREATER_EQUAL low AND value LESS_EQUAL high))
        message(FATAL_ERROR "${what} is ${value}, not ${low} to ${high}, in the output of ${program}\n${output}")
    endif()
endfunction()

# Runs a program whose argument is the picture to write.
function(run_and_draw)
    set(picture "${scratch}/picture.png")
    file(REMOVE "${picture}")
    run(SUCCEEDS COMMAND ${with_mesa} "${program}" "${picture}")
    # A picture with nothing in it packs into less than a hundredth of its pixels' bytes.
    file(READ "${picture}" sides OFFSET 16 LIMIT 8 HEX)
    file(SIZE "${picture}" size)
    math(EXPR pixels "(0x${sides} >> 32) * (0x${sides} & 0xffffffff)")
    math(EXPR least "${pixels} / 16")
    if(size LESS least)
        message(FATAL_ERROR "The picture of ${program} is blank: ${size} bytes hold its ${pixels} pixels")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# The walk's planted foot goes back at 0.85 m/s.
function(expect_walk)
    set(place "s  left foot at [^ ]+ [^ ]+ (-?)0[.]([0-9]+)")
    expect("0[.]2 ${place}.*0[.]3 ${place}")
    math(EXPR travel "${CMAKE_MATCH_1}${CMAKE_MATCH_2} - ${CMAKE_MATCH_3}${CMAKE_MATCH_4}")
    expect_between("The foot's way in a tenth of a second, in millimetres," ${travel} 83 87)
endfunction()

function(check_load_and_play)
    run(SUCCEEDS COMMAND "${program}")
    expect_walk()
endfunction()

function(check_c)
    check_load_and_play()
endfunction()

# The legs walk, while the hand that waves is above her shoulders.
function(check_stages)
    run(SUCCEEDS COMMAND "${program}")
    expect_walk()
    expect("0[.]8 s[^\n]*right hand ([0-9.]+) m high")
    expect_between("The hand's height" ${CMAKE_MATCH_1} 1.05 1.4)
endfunction()

function(check_own_renderer)
    run_and_draw()
    foreach(morph IN ITEMS smile blink aa strong)
        expect("${morph} +([0-9]+) of ([1-9][0-9]*) vertices")
        expect_between("The count of right vertices" ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_2})
    endforeach()
endfunction()

# The jump starts at 4 s, lands 0.72 s later, and gives way at its exit time of 0.82.
function(check_state_machine)
    run(SUCCEEDS COMMAND "${program}")
    set(jump "4[.]00 s  body enters jump\n  4[.]72 s  body fires landing\n  4[.]82 s  body leaves jump")
    expect("sample[.]pmx.*${jump}.*sample[.]glb.*${jump}.*sample[.]bbmodel.*${jump}")
endfunction()

# The motion leaves the knees to IK, which the target lacks.
function(check_retargeting)
    run_and_draw()
    expect("source:[^0-9]+([0-9]+).*by name:[^0-9]+([0-9]+).*retargeted:[^0-9]+([0-9]+)")
    math(EXPR difference "${CMAKE_MATCH_3} - ${CMAKE_MATCH_1}")
    expect_between("The source's bend" ${CMAKE_MATCH_1} 45 150)
    expect_between("The bend by name" ${CMAKE_MATCH_2} 0 10)
    expect_between("The retargeted bend, less the source's," ${difference} -1 1)
endfunction()

function(check_rig)
    run_and_draw()
    expect("within ([0-9.]+) mm.*within ([0-9.]+) degrees")
    expect_between("The foot's error" ${CMAKE_MATCH_1} 0 2)
    expect_between("The head's error" ${CMAKE_MATCH_2} 0 0.5)
endfunction()

# She is up, then down, and then up again.
function(check_ragdoll)
    run_and_draw()
    set(up "hip 0[.][5-9][0-9] m high")
    expect("${up}.*4[.]50 s  ragdoll 1[.]00  hip 0[.][0-3][0-9] m.*ragdoll 0[.]00  ${up}")
endfunction()

function(check_dress_up)
    run_and_draw()
    expect("1[.]6 s  legs  garments/skirt.*4[.]0 s  hand  garments/wand.*4[.]8 s  legs  nothing")
endfunction()

# Its picture takes too long without a GPU, and tests/render draws crowds.
function(check_crowd)
    run(SUCCEEDS COMMAND "${program}")
    expect("400 members in 3 batches: [0-9.]+ ms per update")
endfunction()

# The hand is at its goal. The tail, 0.5 m long from a height of 1 m, hangs at 45 degrees.
function(check_own_reader)
    run(SUCCEEDS COMMAND "${program}")
    expect("hand: 0[.]50 1[.]70 0[.]20\ntip of the tail: -?0[.]00 0[.]65 -0[.]35")
endfunction()

# It finds its own files and the sample's. tests/walkabout tries the game.
function(check_walkabout)
    file(WRITE "${scratch}/script.txt" "walk 0 1\noutfit\nplay 0.5\nreport walked\n")
    run(SUCCEEDS COMMAND "${program}" --script "${scratch}/script.txt")
    expect("walked:[^\n]* move skirt hat\n")
endfunction()

function(check_demo)
    run(SUCCEEDS COMMAND "${program}")
    expect("sample[.]pmx [^\n]* us\nsample[.]glb [^\n]* us\nsample[.]bbmodel [^\n]* us\n")
    run(FAILS COMMAND "${program}" "${scratch}" PRINTS "error: " "sample.pmx")
endfunction()

function(check_example folder program)
    cmake_language(CALL check_${folder})
endfunction()
