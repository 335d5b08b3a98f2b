#!/bin/sh
# Double-click this. The first time, it fetches what Bumpboard needs into .tools. Closing its window quits.
cd "$(dirname "$0")" || exit
PATH=$PWD/.tools/avrdude_macOS_64bit/bin:$PATH
mkdir -p .tools

# Only loading the firmware needs avrdude, so a failure here stops nothing.
avrdude=https://github.com/avrdudes/avrdude/releases/download/v8.0/avrdude_v8.0_macOS_64bit.tar.gz
command -v avrdude >/dev/null || curl -fsSL --max-time 60 "$avrdude" | tar -xzf - -C .tools

exec sh config/system/start.sh bumpboard run "$@"
