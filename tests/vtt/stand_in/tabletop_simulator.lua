-- The part of Tabletop Simulator's API that the script uses, with curl for its web requests.
-- Usage: lua tabletop_simulator.lua SCRIPT. Each line of input is Lua; "ready" follows its output.
local json = require("dkjson")
local timers = {}

local function quoted(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

JSON = {encode = json.encode, decode = function(text) return (json.decode(text)) end}
Notes = {setNotes = function(text) notes = text end}
Wait = {time = function(callback) table.insert(timers, callback) end}
WebRequest = {}

function broadcastToAll(text) print("to all: " .. text) end

function WebRequest.custom(url, method, _, body, headers, callback)
  local command = "curl -s --noproxy '*' -w '%{http_code}' -X " .. method .. " " .. quoted(url)
  for name, value in pairs(headers) do command = command .. " -H " .. quoted(name .. ": " .. value) end
  if body ~= "" then command = command .. " --data-binary " .. quoted(body) end
  local curl = io.popen(command)
  local output = curl:read("*a")
  -- Only a failed connection is an error. A 4xx or 5xx is not.
  local failed = not curl:close()
  callback({is_error = failed, response_code = tonumber(output:sub(-3)), text = output:sub(1, -4)})
end

function passTime() table.remove(timers, 1)() end

dofile(arg[1])
for line in io.lines() do
  assert(load(line))()
  print("ready")
  io.flush()
end
