# Completion for bash. The options and the checks are read from the program.
# shellcheck shell=bash

_synclint() {
  # bash splits words at '=', so the line is split again here.
  local words option="" kept="" candidates=""
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}."
  local word=${words[-1]%.} previous=${words[-2]}
  local program=${1/#\~/$HOME}

  # With no reply, bash offers file names.
  COMPREPLY=()
  [[ " ${words[*]:0:${#words[@]}-1} " != *" -- "* ]] || return 0
  if [[ $word == -*=* ]]; then
    option=${word%%=*} word=${word#*=}
  elif [[ $word != -* && $previous == -* ]]; then
    option=$previous
  fi

  case $option in
  "")
    [[ $word == -* ]] || return 0
    candidates=$("$program" --help | sed -nE 's/^  (--?[a-z-]+=?).*/\1/p')
    ;;
  --checks | --explain)
    candidates=$("$program" --list-checks 2>/dev/null | cut -d' ' -f1)
    # The globs before the last one stay, and so does its minus sign.
    [[ $word =~ ^(.*,)?-? ]] && kept=${BASH_REMATCH[0]}
    ;;
  --format | --color)
    candidates=$("$program" --help | sed -nE "/^  $option=/,/^  -/s/^    =([a-z]+).*/\1/p")
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$kept" -W "$candidates" -- "${word#"$kept"}")
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace
}

complete -o default -F _synclint synclint
