# Right programs may print a board before the winning or losing message, or none.
# In the games below, an unknown command comes just before the last turn, so this
# filter drops the 26 lines of a board that follows the reply to that command.
# The echo lets awk see whether the output ends with a newline.
{ cat; echo; } | LC_ALL=C awk '
    { line[NR] = $0 }
    END {
        for (i = 1; i <= NR; i++) {
            printf "%s%s", separator, line[i]
            separator = ORS
            board_follows = line[i + 1] ~ /^[+]---/ && line[i + 25] ~ /^Oxy: /
            if (line[i] ~ /^Command not recognised!/ && board_follows) i += 26
        }
    }'
