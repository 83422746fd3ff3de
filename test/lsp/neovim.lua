-- Runs the set-up that docs/language-server.md shows, in the folder that the test has made, and prints what it sees.
dofile("setup.lua")
local seen = {}

local function open(file)
  vim.cmd.edit(file)
  assert(vim.wait(60000, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "flowkin" }) > 0
  end), "no client attached to " .. file)
  local client = vim.lsp.get_clients({ bufnr = 0, name = "flowkin" })[1]
  client:request_sync("flowkin/status", { settled = true }, 60000, 0)
end

local function hover(pattern)
  vim.fn.search(pattern)
  local _, window
  vim.lsp.buf.hover()
  assert(vim.wait(60000, function()
    window = vim.b.lsp_floating_preview
    return window ~= nil and vim.api.nvim_win_is_valid(window)
  end), "no hover on " .. pattern)
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

local function diagnostics(count)
  assert(vim.wait(60000, function()
    return #vim.diagnostic.get(0) == count
  end), "not " .. count .. " diagnostics")
  return vim.tbl_map(function(found)
    return { line = found.lnum, column = found.col, message = found.message }
  end, vim.diagnostic.get(0))
end

open("mine.json")
seen.title = hover("Mine")
seen.step = hover("align")
vim.api.nvim_buf_set_lines(0, 2, 2, false, { '"é😀": 1 oops,' })
seen.typed = diagnostics(1)
vim.api.nvim_buf_set_lines(0, 2, 3, false, {})
diagnostics(0)
vim.bo.modified = false

open("broken.ga")
seen.broken = diagnostics(1)
io.stdout:write(vim.json.encode(seen))
