# shellcheck shell=bash
# Completion of mpicensus for bash, from what its --help says.

# _mpicensus_terms SECTION <HELP: the words in the first column of the rows under a heading.
_mpicensus_terms() {
    awk -v heading="^$1" -F '   *' '/^[A-Z]/ { is_in = $0 ~ heading } is_in && /^  [^ ]/ { print $2 }' | tr -s ', ' '\n'
}

# _mpicensus_values OPTION <HELP: those listed below an option.
_mpicensus_values() { awk -v option="$1" '/^  -/ { is_in = $1 == option } is_in && /^   +[^ ]+  / { print $1 }'; }

# With no word to offer, bash offers files.
_mpicensus() {
    local command=$1 word=$2 previous=$3 help words
    local before=" ${COMP_WORDS[*]:0:COMP_CWORD} "
    if [[ $COMP_CWORD -eq 1 ]]; then
        words=$("$command" --help | _mpicensus_terms '(Commands|Options)')
    elif [[ $before != *" -- "* ]] && help=$("$command" "${COMP_WORDS[1]}" --help 2>/dev/null); then
        if [[ $word != -* ]]; then
            words=$(_mpicensus_values "$previous" <<<"$help")
        elif [[ $before == *" +RTS "* && ${before##* +RTS} != *" -RTS "* ]]; then
            words="$(_mpicensus_terms RTS <<<"$help" | sed 's/\(..\)[A-Z]\{3,\}.*/\1/') -RTS"
        else
            words="$(_mpicensus_terms Options <<<"$help" | sed -n 's/\(..\)[A-Z]\{3,\}.*/\1/; /^-/p') --help"
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$word")
}

complete -o default -F _mpicensus mpicensus
