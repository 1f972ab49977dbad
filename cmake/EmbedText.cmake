# Script: writes OUTPUT, a C file with the text of INPUT, less every OMIT, as the string NAME.

file(READ "${INPUT}" text)
string(REPLACE "${OMIT}" "" text "${text}")
string(REPLACE "\\" "\\\\" text "${text}")
string(REPLACE "\"" "\\\"" text "${text}")
string(REPLACE "\n" "\\n\\\n" text "${text}")
file(WRITE "${OUTPUT}" "const char ${NAME}[] = \"${text}\";\n")
