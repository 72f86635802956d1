#!/usr/bin/env bash
# Replays input in the walkabout example. The expected places are those of its scenery.
#
# usage: script.sh WALKABOUT ASSETS CASE
set -euo pipefail

walkabout=$1
assets=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "$1" >&2
    cat said >&2
    exit 1
}

# replay 'LINE;LINE...' ARGUMENTS... leaves the output in `said`, and the status in `status`.
replay() {
    tr ';' '\n' <<<"$1" >input.txt
    status=0
    "$walkabout" --script input.txt "${@:2}" >said 2>&1 || status=$?
}

says() {
    grep -Eq -- "$1" said || fail "it didn't say: $1"
}

# reports LABEL CONDITION, in which x, y, z and yaw are the body's. `moved` is the left ankle's way along Z since
# the report before.
reports() {
    awk -v label="$1:" '$1 == label { x = $3; y = $4; z = $5; yaw = $7; eye_x = $9; eye_y = $10; eye_z = $11
        left_y = $14; left_z = $15; right_y = $18; right_z = $19; moved = left_z - last_z
        holds = ('"$2"') } { last_z = $15 } END { exit !holds }' said || fail "$1: not so: $2"
}

# refuses STATUS WORDS SCRIPT ARGUMENTS...
refuses() {
    replay "${@:3}"
    [[ $status == "$1" ]] || fail "status $status"
    says "$2"
}

case $3 in
stairs)
    replay 'teleport 3.4 0 1 0; walk 0 1; play 3.2; report top; walk 0 0; play 0.5; jump; play 0.2; report air
        play 1; report landed'
    reports top 'y >= 0.9 && y <= 0.92 && z > 3.6'
    reports air 'y > 1.4'
    # A jump tucks both feet up side by side, as no stride does.
    reports air 'left_y > y + 0.2 && (left_y - right_y) ^ 2 + (left_z - right_z) ^ 2 < 0.02 ^ 2'
    reports landed 'y >= 0.9 && y <= 0.92'
    says '^top:.* move$'
    says '^air:.* leap$'
    says '^landed:.* idle$'
    ;;
feet)
    # The first has leg IK of its own, and the second is given some.
    for model in sample.pmx sample.glb; do
        replay 'teleport 3.4 0.3 1.98 90; play 0.6; report astride' "$assets/$model"
        reports astride 'right_y - left_y > 0.13 && right_y - left_y < 0.17'
    done
    # In a tenth of a second she goes 12 cm, and her planted foot stays.
    replay 'walk 0 1; play 0.8; report before; play 0.1; report planted'
    reports planted 'moved > -0.015 && moved < 0.015'
    ;;
wall)
    replay 'teleport -3 0 4 0; run 0 1; play 1.5; report stopped; teleport -3 0 5 180; play 0.1; report backed'
    reports stopped 'x == -3 && z > 5.7 && z < 5.75'
    says '^stopped:.* idle$'
    reports backed 'eye_z > 5.7 && eye_z <= 5.81'
    ;;
arch)
    replay 'teleport 0 0 4 0; run 0 1; play 1.5; report through'
    reports through 'z > 7'
    ;;
views)
    # A quarter turn to the right, which is towards -X, is 628 pixels. They count only after the click.
    replay 'pointer 628 0; play 0; report loose; click; play 0; pointer 628 0; walk 0 1; play 1; report turned
        escape; walk 0 0; teleport 0 0 0 0; photo; walk 0 1; wheel 2; play 0.5; report photo
        free; rise 1; play 0.5; report free'
    reports loose 'eye_x == 0 && eye_z == -5'
    reports turned 'x < -1 && yaw == -90'
    says '^menu$'
    reports photo 'z == 0 && eye_z == -4'
    reports free 'z == 0 && eye_z > -3 && eye_y > 2.5'
    ;;
outfits)
    replay 'walk 0 1; play 0.2; outfit; play 0; report party; outfit; play 0; report wizard; outfit; play 0; report plain'
    says '^party:.* move skirt hat$'
    says '^wizard:.* move skirt jacket hat wand$'
    says '^plain:.* move$'
    says 'MIT License'
    ;;
other_models)
    # With clips of their own, with none, and in an outfit file.
    for model in sample.glb sample.bbmodel sample.pmx party.outfit.json; do
        replay 'walk 0 1; play 1; report walked; outfit; play 0; report changed' "$assets/$model"
        # Her walk covers 0.85 m a second, and is played 1.4 times as fast.
        reports walked 'z > 1.1 && z < 1.25'
        if [[ $model == *.json ]]; then says '^changed:.* move$'; else says '^changed:.* move hat$'; fi
    done
    replay 'walk 0 1; outfit; play 1; report walked' "$assets/garments/wand.glb"
    reports walked 'z > 1'
    says '^walked:.* unanimated$'
    ;;
library)
    mkdir -p library/wren
    cp "$assets/sample.pmx" library/wren/model.pmx
    cp "$assets"/*.png library/wren
    echo 'Not for sale.' >library/wren/terms.txt
    replay 'report here' --library library --id wren
    says '^Not for sale\.$'
    says '^here:.* idle$'
    ;;
failed_pack)
    mkdir pack
    cp "$assets/sample.pmx" pack
    replay 'teleport -3 0 4 0; run 0 1; outfit; play 1.5; report stopped' pack
    says '^error: .*\.png'
    says '^stopped:.* capsule$'
    reports stopped 'z > 5.68 && z <= 5.7'
    ;;
bad_input)
    refuses 1 'input.txt: line 3: there is no command "dance"' 'report early; # A comment.; dance'
    ! grep -q early said || fail "it played a bad script"
    refuses 1 'line 1: the line ends too soon' 'walk 1'
    refuses 1 'line 2: "1s" is not a number' 'jump; play 1s'
    refuses 1 'line 1: "-1" is not a number from 0' 'play -1'
    refuses 1 'line 1: "high" is a word too many' 'jump high'
    refuses 1 "absent.txt: the script can't be read" '' --script absent.txt
    refuses 2 usage '' --id wren
    refuses 2 usage '' --size 0x10
    ;;
picture)
    replay 'picture first.png; picture again.png; outfit; play 0; picture dressed.png; picture absent/last.png' --size 96x64
    if [[ ! -e first.png ]] && grep -q EGL said; then exit 77; fi
    cmp first.png again.png
    ! cmp -s first.png dressed.png || fail "the outfit doesn't show"
    says "^error: absent/last.png: it can't be written"
    ;;
*) exit 2 ;;
esac
