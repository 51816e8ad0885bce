#!/bin/sh
# bot.py with nothing but curl. It prints each entry as JSON, and rolls four Fate dice when somebody says "!luck".
#
#     FATELOG_TOKEN=... sh bot.sh http://127.0.0.1:8000/api/campaigns/NAME [FILE]
#
# FILE keeps its place, so it can be stopped and started again, as can the server.
set -u
campaign=$1
place=${2:-bot.place}

api() {
    # The token goes by standard input, since anybody on the machine can read a command's arguments.
    printf 'Authorization: Bearer %s\n' "$FATELOG_TOKEN" | curl --silent --fail --header @- "$@"
}

follow() {
    api --no-buffer --header "Last-Event-ID: $(cat "$place")" "$campaign/events" |
        while read -r field value; do
            case $field in
            id:) number=$value ;;
            data:)
                printf '%s\n' "$value"
                case $value in *'"text":"!luck"'*)
                    # If the bot stops before it has noted its place, the key keeps it from rolling twice.
                    api --output /dev/null --header "Idempotency-Key: luck-$number" \
                        --header 'Content-Type: application/json' --data '{"line": "/roll 4dF"}' \
                        "$campaign/commands" || exit
                    ;;
                esac
                echo "$number" >"$place"
                ;;
            esac
        done
}

[ -s "$place" ] || echo 0 >"$place"
while :; do
    follow
    if [ "$(api --output /dev/null --write-out '%{http_code}' "$campaign/me")" = 401 ]; then
        echo "That token does not open this campaign." >&2
        exit 1
    fi
    sleep 1
done
