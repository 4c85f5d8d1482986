#compdef gomlir
# Completes gomlir's commands and flags, from what it prints for `help`. Anything else is a file.

if ((CURRENT == 2)) || [[ $CURRENT == 3 && $words[2] == help ]]; then
  compadd -- help $($words[1] help | sed -n '/^  /{s/^  //; s/  .*//; p}')
elif [[ $words[CURRENT] == -* ]]; then
  compadd -- $($words[1] help $words[2] 2>/dev/null | sed -n 's/^  \(-[[:alnum:]-]*\).*/\1/p')
else
  _files
fi
