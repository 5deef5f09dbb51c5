#compdef synclint
# Completion for zsh. The options and the checks are read from the program.

local -a specs checks match mbegin mend
local line name value text

# After `--` come the compiler's flags.
if (( ${words[(i)--]} < CURRENT )); then
  _files
  return
fi

checks=(${${(f)"$(_call_program checks $words[1] --list-checks 2>/dev/null)"}%% *})
for line in ${(f)"$(_call_program options $words[1] --help)"}; do
  if [[ $line =~ '^    =([a-z]+)' ]]; then
    # One more value of the option above.
    specs[-1]="${specs[-1]%\)} $match[1])"
  elif [[ $line =~ '^  (--?[a-z-]+)([= ]<([^ ]*)>)? +- (.*)' ]]; then
    name=$match[1] value=$match[3] text=${match[4]//(#m)[][:]/\\$MATCH}
    [[ $value ]] && name+=${${(M)name:#--*}:+=}
    case $value in
    '') specs+=("${name}[$text]") ;;
    FILE) specs+=("${name}[$text]:file:_files") ;;
    DIR) specs+=("${name}[$text]:folder:_files -/") ;;
    CHECK) specs+=("${name}[$text]:check:($checks)") ;;
    LIST) specs+=("*${name}[$text]:checks:_sequence compadd - $checks -${(j: -:)checks}") ;;
    value) specs+=("${name}[$text]:value:()") ;;
    *) specs+=("${name}[$text]:${value}: ") ;;
    esac
  fi
done
_arguments $specs '*:file:_files'
