# shellcheck shell=bash
_cuweld() {
  mapfile -t COMPREPLY < <(cuweld completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2> /dev/null)
}
complete -o default -F _cuweld cuweld
