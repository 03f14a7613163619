-- Keeps the tablerules order in the notes, and announces each turn.
-- The host says "!gm LINK" once a session, and then "!next". Other players see neither.
local ADDRESS = "ADDRESS"
local TOKEN = "WATCHER_TOKEN" -- Saved games get shared: never put the GM's token here.
local MAIN_COMMAND = {idle = "start", announced = "begin", waiting = "next", acting = "next"}

local view, gmToken, warned

-- Brackets are formatting in chat and notes. The game's patterns misread letters beyond Latin-1.
local BRACKETS = {["["] = "(", ["<"] = "(", ["]"] = ")", [">"] = ")"}
local function plain(text)
  local signs = {}
  for index = 1, #text do
    local sign = text:sub(index, index)
    signs[index] = BRACKETS[sign] or sign
  end
  return table.concat(signs)
end

-- Calls back with the answer, or with nil and the reason.
local function request(method, path, token, body, callback)
  local headers = {Authorization = "Bearer " .. token, ["Content-Type"] = "application/json"}
  WebRequest.custom(ADDRESS .. "/api/v1/" .. path, method, true, body, headers, function(reply)
    if reply.is_error or (reply.text or ""):sub(1, 1) ~= "{" then
      return callback(nil, "tablerules cannot be reached.")
    end
    local answer = JSON.decode(reply.text)
    if reply.response_code ~= 200 then return callback(nil, plain(answer.error.message)) end
    callback(answer)
  end)
end

local function show(newer)
  local lines = {newer.phase == "idle" and "No fight is on." or "Round " .. newer.round}
  for index, slot in ipairs(newer.order) do
    local line = plain(slot.name .. (slot.label == "" and "" or " " .. slot.label))
    if index == newer.turn_index + 1 then
      if not view or view.turn_at ~= newer.turn_at then broadcastToAll(lines[1] .. ": " .. line) end
      line = "[b]" .. line .. "[/b]"
    end
    table.insert(lines, line)
  end
  Notes.setNotes(table.concat(lines, "\n"))
  view = newer
end

local function watch()
  request("GET", "flat" .. (view and "?wait=8&after=" .. view.rev or ""), TOKEN, "", function(newer, why)
    if newer then show(newer) elseif not warned then print(why) end
    warned = not newer
    Wait.time(watch, newer and 0.1 or 3)
  end)
end

local function advance()
  if not gmToken then return print("First say !gm and the GM's link.") end
  -- The GM's own view, since a hidden combatant's turn is not in the watchers'.
  request("GET", "flat", gmToken, "", function(now, why)
    if not now then return print(why) end
    local command = {["do"] = MAIN_COMMAND[now.phase]}
    if now.turn_at ~= "" then command.args = {at = now.turn_at} end
    request("POST", "commands", gmToken, JSON.encode(command), function(done, refusal)
      if not done then print(refusal) end
    end)
  end)
end

function onLoad()
  watch()
end

function onChat(message, player)
  -- Whoever says it, a link is not shown to the table.
  local givesLink = message:lower():match("^%s*!gm")
  if not player.host then return not givesLink end
  if message == "!next" then
    advance()
  elseif givesLink then
    gmToken = message:match("[#%s](%x+)%s*$")
    print(gmToken and "Now say !next to move on." or "Say !gm and then the GM's link.")
  else
    return true
  end
  return false
end
