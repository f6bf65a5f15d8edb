#!/usr/bin/env bash
# What `report --paper` writes for both reproductions compiles with pdflatex, whatever the names: nothing sticks out,
# every font is an embedded outline, and no text is under 7 pt.
set -euo pipefail

program=$(realpath "$PLYBENCH")
source .ci/scratch.sh
cd "$scratch"

# shellcheck disable=SC2016  # The dollar is part of the name.
name='[a_b] 5% & #1 $x^2 {y}~ \end <|>* Каисса → Réti 象'
suite='a_b 5% & #1 $ {ю.epd'
cat >"$suite" <<EOF
r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - bm cxd5; id "$name";
r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - bm Ng5; id "$(printf 'W%.0s' {1..150})";
EOF
"$program" reproduce --suite "$suite" --nodes 20k -e "nmp,name=$name" --out chess >/dev/null
"$program" reproduce --game connect6 --first 2 --nodes 1k --games 2 --turn-time 1ms -e "tt,name=$name" \
    --out connect6 >/dev/null

for folder in chess connect6; do
    "$program" report "$folder" --paper | grep 'For a paper'
    cd "$folder"
    pdflatex -interaction=batchmode -halt-on-error paper >/dev/null || fail "$(tail -n 30 paper.log)"
    if grep -iE 'overfull|missing character|warning' paper.log | grep -v 'Label(s) may have changed'; then
        fail "$folder: pdflatex complains"
    fi
    grep -q keepaspectratio paper.tex && fail "$folder: a figure had to be shrunk"
    pdffonts paper.pdf | tail -n +3 | grep -E 'Type 3| no +(yes|no) +(yes|no) ' && fail "$folder: a font is a bitmap or missing"
    [ "$(pdfimages -list paper.pdf | wc -l)" = 2 ] || fail "$folder: a figure is not all vectors"
    pdftotext paper.pdf text.txt
    for spelling in Каисса Kaissa '5% & #1'; do
        grep -qF "$spelling" text.txt || fail "$folder: $spelling is not in the document"
    done
    # At this zoom, which is the largest, sizes are in thirds of a point.
    least=$(pdftohtml -xml -zoom 3 -i -stdout paper.pdf | sed -n 's/.*<fontspec .* size="\([0-9]*\)".*/\1/p' | sort -n | sed -n 1p)
    echo "$folder: the smallest text is $least thirds of a point"
    [ "$least" -ge 21 ] || fail "$folder: that is under 7 pt"
    cd ..
done
