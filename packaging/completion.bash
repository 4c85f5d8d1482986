# shellcheck shell=bash
# Completes gomlir's commands and flags, from what it prints for `help`. Anything else is a file.

_gomlir() {
  local words=
  if ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == help ]]; then
    words="help $("$1" help | sed -n '/^  /{s/^  //; s/  .*//; p}')"
  elif [[ $2 == -* ]]; then
    words=$("$1" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n 's/^  \(-[[:alnum:]-]*\).*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _gomlir gomlir
