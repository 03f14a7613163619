address="ADDRESS"
token="GM_TOKEN"

curl -sS -H "Authorization: Bearer $token" "$address/api/v1/view"
echo
curl -sS -H "Authorization: Bearer $token" "$address/api/v1/commands" -d '{"do": "next"}'
