# Bash completion for fftune, as `fftune completion bash` writes it.
_fftune() {
  local -A table=(
    # ENTRIES
  )
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} values
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    values=${table[fftune]}
  elif [[ ${table["$command $flag"]+set} ]]; then
    values=${table["$command $flag"]}
  elif [[ $word != -* && ${table["$command -"]+set} ]]; then
    values=${table["$command -"]}
  else
    values=${table["${command:-none}"]-}
  fi

  if [[ $values == /* ]]; then
    compopt -o filenames 2>/dev/null
    [[ $values == /folder ]] && values=directory || values=file
    mapfile -t COMPREPLY < <(compgen -A "$values" -- "$word")
  else
    # Of a list, only the last item is completed.
    mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W "$values" -- "${word##*,}")
  fi
}
complete -F _fftune fftune
