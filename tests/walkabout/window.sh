#!/usr/bin/env bash
# Plays the walkabout example as a user does, and reads its title. It needs a display of its own, as xvfb-run gives.
#
# usage: window.sh WALKABOUT
set -euo pipefail

[[ $(env -u DISPLAY -u WAYLAND_DISPLAY "$1" 2>&1) == *"no display"* ]]

timeout 200 "$1" --size 160x120 >/dev/null &
game=$!
trap 'kill "$game" 2>/dev/null || true' EXIT

await_title() {
    until window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null); do
        kill -0 "$game" 2>/dev/null || { echo "it ended before its title was: $1" >&2 && exit 1; }
        sleep 0.1
    done
}

await_title '^Walkabout \(click.*Wren'
# With no window manager, keys go to the window under the mouse.
xdotool mousemove --window "$window" 80 60 click 1
await_title '^Walkabout: '
xdotool key p
await_title '^Photo mode: '
xdotool key Escape
await_title '^Photo mode \(click'
xdotool click 1 key f
await_title '^Free camera: '
xdotool key Alt_L
await_title '^Free camera \(click'
xdotool key ctrl+q
wait "$game"
