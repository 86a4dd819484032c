# Completion for mpilab. Every list comes from the command itself, so none can go stale.
_mpilab() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$1" --help | sed -n 's/^  \([a-z][a-z]*\)  *[a-z].*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$1" "$command" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*')
    elif [[ $command == explain ]]; then
        words=$("$1" explain | sed -n 's/^  //p')
    elif [[ $command == pack ]] && ((COMP_CWORD == 2)); then
        words="student gradescope autolab"
    elif "$1" "$command" --help 2>/dev/null | grep -q "mpilab $command .*LAB"; then
        words=$("$1" list 2>/dev/null | grep -o '[0-9][0-9]-[a-z-]*')
        # A lab can be named without its number too.
        [[ $word == [a-z]* ]] && words=$(cut -c4- <<<"$words")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _mpilab mpilab
