#compdef cuweld
_cuweld() {
  local -a found
  found=(${(f)"$(cuweld completion zsh -- "${(@)words[2,CURRENT]}" 2> /dev/null)"})
  if (( $#found )); then
    compadd -a found
  else
    _files
  fi
}
if [[ $funcstack[1] == _cuweld ]]; then
  _cuweld "$@"
else
  compdef _cuweld cuweld
fi
