#!/bin/sh
# Usage: run.sh speed|likelihood BUILD [CORPUS]
# Every run has alpha = 50/K and beta = 0.1. TOPICS and REPEATS change the defaults below.
set -eu
table=$1 build=$2 corpus=${3:-}
topic_counts=${TOPICS:-20 100 1000} repeats=${REPEATS:-3} sweeps=200
trainer=$build/bin/mpilab-lda
export LC_ALL=C OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# The trainer reads the corpus once, so that it and MALLET get the very same tokens.
"$trainer" -est ${corpus:+-dfile "$corpus"} -dir "$work" -ntopics 1 -niters 1 >"$work/log"
sed 's/\([0-9]*\):0/w\1/g' "$work/model-final.tassign" >"$work/corpus"
tokens=$(wc -w <"$work/corpus")
echo "LDA on ${corpus:-a generated corpus}: $tokens tokens, $sweeps sweeps"

# train RANKS PROGRAM FILE K SWEEPS SEED: sets rate, memory and likelihood from the summary line.
train() {
    mpirun --oversubscribe -n "$1" "$2" -est -dfile "$work/$3" -ntopics "$4" -niters "$5" \
        -seed "$6" -savestep 1000000 </dev/null >"$work/log"
    set -- $(tail -n 1 "$work/log")
    rate=$7 memory=${10} likelihood=${15}
}

calculate() { awk "BEGIN { print $1 }"; }

# mallet_seconds K SWEEPS
mallet_seconds() {
    began=$(date +%s.%N)
    mallet train-topics --input "$work/mallet" --num-topics "$1" --num-iterations "$2" \
        --alpha 50 --beta 0.1 --optimize-interval 0 --show-topics-interval 0 --num-threads 1 \
        >"$work/log" 2>&1 || { cat "$work/log" >&2 && exit 1; }
    calculate "$(date +%s.%N) - $began"
}

# Both programs work out the likelihood every tenth sweep. Neither is charged for loading.
speed() {
    if command -v mallet >/dev/null; then
        awk '{ print NR, "none", $0 }' "$work/corpus" >"$work/labelled"
        mallet import-file --input "$work/labelled" --output "$work/mallet" --keep-sequence \
            --token-regex '\S+'
    else
        echo "mallet is not on PATH, so there is no ratio to it"
    fi
    echo "Million tokens a second, best of $repeats"
    printf '%6s %9s %9s %7s %9s %7s\n' K '1 rank' MALLET ratio '2 ranks' ratio
    for k in $topic_counts; do
        one=0 two=0 peer=0
        for seed in $(seq "$repeats"); do
            train 1 "$trainer" corpus "$k" $sweeps "$seed"
            one=$(calculate "($rate > $one) ? $rate : $one")
            train 2 "$trainer" corpus "$k" $sweeps "$seed"
            two=$(calculate "($rate > $two) ? $rate : $two")
            [ -f "$work/mallet" ] || continue
            whole=$(mallet_seconds "$k" $sweeps)
            loading=$(mallet_seconds "$k" 0)
            rate=$(calculate "$tokens * $sweeps / 1e6 / ($whole - $loading)")
            peer=$(calculate "($rate > $peer) ? $rate : $peer")
        done
        echo "$k $one $peer $two" | awk '{
            peer = $3 ? sprintf("%9.1f %7.2f", $3, $2 / $3) : sprintf("%9s %7s", "-", "-")
            printf "%6d %9.1f %s %9.1f %7.2f\n", $1, $2, peer, $4, $4 / $2 }'
    done
}

growth() {
    for copy in $(seq 10); do cat "$work/corpus"; done >"$work/tenfold"
    echo "Ten copies of the corpus against one, 50 sweeps"
    printf '%6s %11s %9s %9s %9s\n' K 'time ratio' 'MiB, 1x' 'MiB, 10x' '4 ranks'
    for k in $topic_counts; do
        train 1 "$trainer" corpus "$k" 50 1
        small_rate=$rate small_memory=$memory
        train 1 "$trainer" tenfold "$k" 50 1
        printf '%6d %11.1f %9d %9d' "$k" "$(calculate "10 * $small_rate / $rate")" \
            "$small_memory" "$memory"
        train 4 "$trainer" tenfold "$k" 1 1
        printf ' %9d\n' "$memory"
    done
}

# mean_likelihood RANKS PROGRAM K
mean_likelihood() {
    mean=0
    for seed in $(seq "$repeats"); do
        train "$1" "$2" corpus "$3" $sweeps "$seed"
        mean=$(calculate "$mean + $likelihood / $repeats")
    done
}

likelihood() {
    echo "Log-likelihood per token, mean of $repeats seeds; the trainer's is less the plain one's"
    printf '%6s %9s %9s %9s %9s %9s\n' K plain '1 rank' '2 ranks' '4 ranks' '8 ranks'
    for k in $topic_counts; do
        mean_likelihood 1 "$build/tests/lda-plain" "$k"
        plain=$mean
        printf '%6d %9.4f' "$k" "$plain"
        for ranks in 1 2 4 8; do
            mean_likelihood "$ranks" "$trainer" "$k"
            printf ' %+9.4f' "$(calculate "$mean - ($plain)")"
        done
        echo
    done
}

case $table in
speed)
    speed
    growth
    ;;
likelihood) likelihood ;;
esac
