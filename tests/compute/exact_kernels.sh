#!/bin/sh
# usage: exact_kernels.sh WRITE_SHADERS
# Fails if any kernel has arithmetic that may round differently from one GPU to the next.
set -eu
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$1"

# Prints what is wrong with a shader. In its SPIR-V, every float + - * must be marked NoContraction.
faults() {
    grep -n '[^[:print:][:space:]]' "$1" | sed 's/^/not ASCII: /'
    if ! timeout 60 glslangValidator -G -g -H -o shader.spv "$1" > listing; then
        echo "glslangValidator fails: $(grep ERROR listing)"
        return
    fi
    awk '$1 == "Line" { line = $3 }
         / Function None / { split($1, parts, "("); name = parts[2] }
         $3 == "NoContraction" { exact[$2 ":"] = 1 }
         / (FAdd|FSub|FMul|VectorTimesScalar) / && !($1 in exact) { print "not precise: " $3 " on line " line " of " name }
         / (FDiv|FMod|FRem|Dot) / { print "not exact: " $3 " on line " line " of " name }
         / ExtInst / && !/\(([FS](Min|Max|Clamp|Abs)|Floor)\)/ { print "not exact: " $5 " on line " line " of " name }
        ' listing
}

must_reject() {
    if ! faults "$1" | grep -q "$2"; then
        echo "$1: the check missed \"$2\""
        exit 1
    fi
    rm "$1"
}

must_reject inexact.fusable.comp 'not precise: FMul'
must_reject inexact.divides.comp 'not exact: FDiv'
must_reject inexact.built_in.comp 'not exact: .*Sqrt'

status=0
for shader in *.comp; do
    found=$(faults "$shader")
    echo "${shader%.comp}: ${found:-exact}"
    [ -z "$found" ] || status=1
done
exit $status
