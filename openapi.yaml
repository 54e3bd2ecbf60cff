openapi: 3.1.0
info:
  title: puzzled
  version: 0.2.0
  summary: Minimal costs and paths for Sokoban, weighted grids, Pac-Man, jumping frogs, sliding tiles and PuzzleScript games.
  description: |
    "Optimal" and "unsolvable" are proofs, and every solution is replayed before it is sent.

    - A position is `[row, col]`, counted from 0 at the top left.
    - A body whose first non-blank character is `{` is JSON, whatever its Content-Type. So is one
      sent as `application/json`. Any other body is the puzzle as text.
    - A body may be compressed with gzip, with or without `Content-Encoding: gzip`. It may also be a
      `multipart/form-data` form, as from `curl -F file=@levels.sok`: the part named `file`, or else the
      only file, is the body, and other parts count as query parameters, `async` too. `_charset_` is the
      charset of the parts that are not files and declare none. Limits apply after decompression. Beside a
      grid, a file that is a ROS map's YAML or a Moving AI `.scen` counts as the field `yaml` or `scen`.
    - Any scalar field, and a position as `2,3`, may also be given in the query string. The body wins.
    - An unknown field is refused. `null` means "not given".
    - Replies may gain fields, and every set of codes in them may grow.
    - Every reply has an `X-Request-Id`: the request's own, if that is up to 128 printable ASCII
      characters.
    - A reply that is not JSON has its warnings in a `Puzzled-Warning` header: `code: detail` for each,
      with ` | ` between them, percent-encoded as UTF-8 where they are not plain ASCII.
    - A reply of 2 KiB or more is compressed for a client that accepts gzip, unless it is streamed.
servers:
  - url: /
security: [{}, {apiKey: []}]
tags:
  - {name: sokoban, x-displayName: Sokoban, description: Push every box onto a goal.}
  - {name: grid, x-displayName: Grid, description: The cheapest path over a grid of costs.}
  - {name: pacman, x-displayName: Pac-Man, description: Eat the bean in the least time.}
  - {name: frogs, x-displayName: Frogs, description: Reorder a row of frogs in the fewest jumps.}
  - {name: tiles, x-displayName: Tiles, description: "Slide numbered tiles into order, as in the 15-puzzle."}
  - {name: puzzlescript, x-displayName: PuzzleScript, description: "Any grid puzzle, from rules that you send."}
  - {name: jobs, x-displayName: Jobs, description: Work that outlasts a request.}
  - {name: service, x-displayName: Service, description: The server itself.}

paths:
  /v1/sokoban/solve:
    post:
      operationId: solveSokoban
      tags: [sokoban]
      summary: Solve a level
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SokobanRequest"}
            example:
              level: ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
              include_path: true
          text/plain:
            schema: {type: string}
            example: "######\n# $. #\n#@* ##\n# $. #\n######\n"
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/batch:
    post:
      operationId: batchSokoban
      tags: [sokoban]
      summary: Solve many levels, or a collection
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SokobanBatch"}
            example:
              objective: pushes
              items: [{id: a, level: "#@$.#"}, {id: b, level: "#@$ .#"}]
          text/plain:
            schema: {type: string}
            example: "; First\n#####\n#@$.#\n#####\n\n; Second\n######\n#@$ .#\n######\n"
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"level\": \"#####\\n#@$.#\\n#####\", \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "level,author\n\"#####\n#@$.#\n#####\",Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/validate:
    post:
      operationId: validateSokoban
      tags: [sokoban]
      summary: List all that is wrong
      parameters:
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/IncludeBoard"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/SokobanFields"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {level: ["#####", "#@$.#", "#####"]}
          text/plain:
            example: "#####\n#@$.#\n#####\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/verify:
    post:
      operationId: verifySokoban
      tags: [sokoban]
      summary: Judge a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {level: ["#####", "#@$.#", "#####"], solution: R}
          text/plain:
            example: "#####\n#@$.#\n#####\n"
            x-example-query: {solution: "R"}
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/grade:
    post:
      operationId: gradeSokoban
      tags: [sokoban]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {level: ["#######", "#F....#", "####B.#", "#...P.#", "#######"], solution: up right up left left left}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/hint:
    post:
      operationId: hintSokoban
      tags: [sokoban]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {level: ["#######", "#F....#", "####B.#", "#...P.#", "#######"], played: U}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/render:
    post:
      operationId: renderSokoban
      tags: [sokoban]
      summary: Draw it, with or without a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanFields"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]
            example: {level: ["#####", "#@$.#", "#####"], solution: R}
          text/plain:
            example: "#####\n#@$.#\n#####\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/optimize:
    post:
      operationId: optimizeSokoban
      tags: [sokoban]
      summary: Shorten a solution
      description: >-
        The reply always has a `solution`, which is never worse than the one sent, and optimal where
        that can be proven in time. The objective `any` counts as `moves`. Without `solution`, it
        starts from the best that is stored with the level.
      parameters:
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}]
              properties:
                solution: {anyOf: [{$ref: "#/components/schemas/Moves"}, {type: "null", title: Not given}]}
            example:
              level: ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
              solution: lrUdruuLLL
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/analyze:
    post:
      operationId: analyzeSokoban
      tags: [sokoban]
      summary: Dead squares, best moves, difficulty and an id
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {level: ["#####", "#@  #", "# $ #", "#  .#", "#####"], played: r}
          text/plain:
            example: "#####\n#@$.#\n#####\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/convert:
    post:
      operationId: convertSokoban
      tags: [sokoban]
      summary: Write a level in another notation
      description: >-
        Where the notation can't show the level, the error is `invalid_request`.
      parameters:
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Notation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/SokobanRequest"}]
              required: [to]
              properties:
                to: {type: string, enum: [xsb, pbf, hbdw, rle]}
            example: {level: ["HHHHH", "HWBDH", "HHHHH"], to: xsb}
          text/plain:
            example: "HHHHH\nHWBDH\nHHHHH\n"
            x-example-query: {to: xsb}
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Converted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/generate:
    post:
      operationId: generateSokoban
      tags: [sokoban]
      summary: Make levels, with their proven par
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SokobanGenerateRequest"}
            example: {rows: 8, cols: 8, boxes: 3, difficulty: hard, seed: 7}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getGeneratedSokoban
      tags: [sokoban]
      summary: The same as a URL that can be cached
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Boxes"
        - $ref: "#/components/parameters/Difficulty"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/levels:
    get:
      operationId: listMaps
      tags: [sokoban]
      summary: List the numbered maps
      responses:
        "200":
          description: Maps 0 to 150. One that is missing or invalid has an `error`.
          content:
            application/json:
              schema:
                type: object
                required: [levels]
                properties:
                  levels: {type: array, items: {$ref: "#/components/schemas/NumberedMap"}}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/sokoban/levels/{n}:
    get:
      operationId: getMap
      tags: [sokoban]
      summary: Get a numbered map
      parameters:
        - {name: n, in: path, required: true, schema: {type: integer, minimum: 0, maximum: 150}}
        - $ref: "#/components/parameters/ShowFaults"
      responses:
        "200":
          description: The map. With `show_faults`, one that breaks its rules has `level` and `error`.
          content:
            application/json:
              schema:
                type: object
                allOf: [{$ref: "#/components/schemas/NumberedMap"}]
                required: [level]
                properties:
                  level: {$ref: "#/components/schemas/Rows"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/grid/solve:
    post:
      operationId: solveGrid
      tags: [grid]
      summary: Find the cheapest path
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Goal"
        - $ref: "#/components/parameters/Goals"
        - $ref: "#/components/parameters/Algorithm"
        - $ref: "#/components/parameters/AllowPartial"
        - $ref: "#/components/parameters/IncludeExplored"
        - $ref: "#/components/parameters/Via"
        - $ref: "#/components/parameters/ViaOrder"
        - $ref: "#/components/parameters/Smooth"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/Links"
        - $ref: "#/components/parameters/OneWay"
        - $ref: "#/components/parameters/TurnCost"
        - $ref: "#/components/parameters/Heading"
        - $ref: "#/components/parameters/AgentSize"
        - $ref: "#/components/parameters/Blocked"
        - $ref: "#/components/parameters/Changes"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/StartM"
        - $ref: "#/components/parameters/GoalM"
        - $ref: "#/components/parameters/Scen"
        - $ref: "#/components/parameters/Yaml"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GridRequest"}
            example: {grid: [[1, 9, 1], [1, 9, 1], [1, 1, 1]], start: [0, 0], goal: [0, 2]}
          text/plain:
            example: "#####\n#S.E#\n#####\n"
            schema:
              type: string
              description: Rows of digits, or numbers between commas, semicolons or blanks.
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/batch:
    post:
      operationId: batchGrid
      tags: [grid]
      summary: Answer many queries
      description: A `grid` at the top level is read once, and serves every item that has none.
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Path"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Goal"
        - $ref: "#/components/parameters/Goals"
        - $ref: "#/components/parameters/StartM"
        - $ref: "#/components/parameters/GoalM"
        - $ref: "#/components/parameters/Scen"
        - $ref: "#/components/parameters/Algorithm"
        - $ref: "#/components/parameters/AllowPartial"
        - $ref: "#/components/parameters/IncludeExplored"
        - $ref: "#/components/parameters/Via"
        - $ref: "#/components/parameters/ViaOrder"
        - $ref: "#/components/parameters/Smooth"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/TurnCost"
        - $ref: "#/components/parameters/Heading"
        - $ref: "#/components/parameters/AgentSize"
        - $ref: "#/components/parameters/Blocked"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/Yaml"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/Played"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GridBatch"}
            example: {grid: ["191"], start: [0, 0], items: [{goal: [0, 2]}, {goal: [0, 1]}]}
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"grid\": \"S.#\\n..G\", \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "grid,author\n\"S.#\n..G\",Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/validate:
    post:
      operationId: validateGrid
      tags: [grid]
      summary: List all that is wrong
      parameters:
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Goal"
        - $ref: "#/components/parameters/Goals"
        - $ref: "#/components/parameters/Algorithm"
        - $ref: "#/components/parameters/AllowPartial"
        - $ref: "#/components/parameters/IncludeExplored"
        - $ref: "#/components/parameters/Via"
        - $ref: "#/components/parameters/ViaOrder"
        - $ref: "#/components/parameters/Smooth"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/Links"
        - $ref: "#/components/parameters/OneWay"
        - $ref: "#/components/parameters/TurnCost"
        - $ref: "#/components/parameters/Heading"
        - $ref: "#/components/parameters/AgentSize"
        - $ref: "#/components/parameters/Blocked"
        - $ref: "#/components/parameters/Changes"
        - $ref: "#/components/parameters/StartM"
        - $ref: "#/components/parameters/GoalM"
        - $ref: "#/components/parameters/Scen"
        - $ref: "#/components/parameters/Yaml"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/GridFields"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {grid: ["191"], start: [0, 0], goal: [0, 1]}
          text/plain:
            example: "#####\n#S.E#\n#####\n"
            schema: {type: string}
          application/octet-stream:
            schema: {$ref: "#/components/schemas/GridFile"}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/verify:
    post:
      operationId: verifyGrid
      tags: [grid]
      summary: Judge a solution
      parameters:
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/Path"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Goal"
        - $ref: "#/components/parameters/Goals"
        - $ref: "#/components/parameters/Algorithm"
        - $ref: "#/components/parameters/AllowPartial"
        - $ref: "#/components/parameters/IncludeExplored"
        - $ref: "#/components/parameters/Via"
        - $ref: "#/components/parameters/ViaOrder"
        - $ref: "#/components/parameters/Smooth"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/Links"
        - $ref: "#/components/parameters/OneWay"
        - $ref: "#/components/parameters/TurnCost"
        - $ref: "#/components/parameters/Heading"
        - $ref: "#/components/parameters/AgentSize"
        - $ref: "#/components/parameters/Blocked"
        - $ref: "#/components/parameters/Changes"
        - $ref: "#/components/parameters/StartM"
        - $ref: "#/components/parameters/GoalM"
        - $ref: "#/components/parameters/Scen"
        - $ref: "#/components/parameters/Yaml"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}]}
            example: {grid: ["191"], start: [0, 0], goal: [0, 1], path: [[0, 0], [0, 1]]}
          text/plain:
            example: "191\n"
            x-example-query: {start: "0,0", goal: "0,1", path: "0,0;0,1"}
            schema: {type: string}
          application/octet-stream:
            schema: {$ref: "#/components/schemas/GridFile"}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/grade:
    post:
      operationId: gradeGrid
      tags: [grid]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}]}
            example: {grid: [[1, 9, 1], [1, 9, 1], [1, 1, 1]], start: [0, 0], goal: [0, 2], solution: right right}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/hint:
    post:
      operationId: hintGrid
      tags: [grid]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {grid: [[1, 9, 1], [1, 9, 1], [1, 1, 1]], start: [0, 0], goal: [0, 2], played: [[1, 0]]}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/analyze:
    post:
      operationId: analyzeGrid
      tags: [grid]
      summary: The best moves, and an id
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {grid: [[1, 9, 1], [1, 9, 1], [1, 1, 1]], start: [0, 0], goal: [0, 2], played: [[1, 0]]}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/render:
    post:
      operationId: renderGrid
      tags: [grid]
      summary: Draw it, with or without a path
      parameters:
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Path"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/Goal"
        - $ref: "#/components/parameters/Goals"
        - $ref: "#/components/parameters/Algorithm"
        - $ref: "#/components/parameters/AllowPartial"
        - $ref: "#/components/parameters/IncludeExplored"
        - $ref: "#/components/parameters/Via"
        - $ref: "#/components/parameters/ViaOrder"
        - $ref: "#/components/parameters/Smooth"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/Links"
        - $ref: "#/components/parameters/OneWay"
        - $ref: "#/components/parameters/TurnCost"
        - $ref: "#/components/parameters/Heading"
        - $ref: "#/components/parameters/AgentSize"
        - $ref: "#/components/parameters/Blocked"
        - $ref: "#/components/parameters/Changes"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
        - $ref: "#/components/parameters/StartM"
        - $ref: "#/components/parameters/GoalM"
        - $ref: "#/components/parameters/Scen"
        - $ref: "#/components/parameters/Yaml"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridFields"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}]}
            example: {grid: ["191"], start: [0, 0], goal: [0, 1], path: [[0, 0], [0, 1]]}
          text/plain:
            example: "#####\n#S.E#\n#####\n"
            schema: {type: string}
          application/octet-stream:
            schema: {$ref: "#/components/schemas/GridFile"}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/generate:
    post:
      operationId: generateGrid
      tags: [grid]
      summary: Make grids on which a detour is cheaper than any straight way
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GridGenerateRequest"}
            example: {rows: 5, cols: 6, seed: 7}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getGeneratedGrid
      tags: [grid]
      summary: The same as a URL that can be cached
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/matrix:
    post:
      operationId: gridMatrix
      tags: [grid]
      summary: The costs from each source to each target
      description: At most 1,000,000 pairs. It is fastest on a prepared map.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/Ground"}, {$ref: "#/components/schemas/Limits"}]
              required: [sources, targets]
              properties:
                sources: {$ref: "#/components/schemas/Cells"}
                targets: {$ref: "#/components/schemas/Cells"}
            example: {grid: ["1901"], sources: [[0, 0], [0, 1]], targets: [[0, 1], [0, 3]]}
      responses:
        "200":
          description: The costs.
          content:
            application/json:
              schema:
                type: object
                required: [costs]
                properties:
                  costs: {$ref: "#/components/schemas/Costs", description: "By source, then by target."}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/field:
    post:
      operationId: gridField
      tags: [grid]
      summary: For every cell, the cost to its cheapest goal and the first step
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/Ground"}, {$ref: "#/components/schemas/Limits"}]
              properties:
                goals: {anyOf: [{$ref: "#/components/schemas/Goals"}, {type: "null", title: Not given}]}
                goal: {anyOf: [{$ref: "#/components/schemas/Position"}, {type: "null", title: Not given}], description: In place of `goals`.}
                goal_m: {$ref: "#/components/schemas/Point"}
                max_cost: {type: [number, "null"], minimum: 0, description: Cells that cost more count as having no way.}
            example: {grid: ["12301"], goals: [[0, 0]]}
      responses:
        "200":
          description: The field.
          content:
            application/json:
              schema:
                type: object
                required: [costs, directions]
                properties:
                  costs: {$ref: "#/components/schemas/Costs", description: "By row, then by column."}
                  directions:
                    $ref: "#/components/schemas/Rows"
                    description: "A digit of the keypad for each cell: 8 is up, 6 right, 5 a goal, and 0 none. On hexagons 7, 9, 1 and 3 are the slanting steps. `L` is a link."
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/range:
    post:
      operationId: gridRange
      tags: [grid]
      summary: The cells that can be reached for at most a given cost
      description: On a prepared map, its time depends on the cells reached and not on the map's size.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/Ground"}, {$ref: "#/components/schemas/Limits"}]
              required: [max_cost]
              properties:
                start: {anyOf: [{$ref: "#/components/schemas/Position"}, {type: "null", title: Not given}], description: Required unless `start_m` is given.}
                start_m: {$ref: "#/components/schemas/Point"}
                max_cost: {type: number, minimum: 0}
            example: {grid: ["12301"], start: [0, 0], max_cost: 4}
      responses:
        "200":
          description: The cells. There are none if the start is a wall.
          content:
            application/json:
              schema:
                type: object
                required: [cells]
                properties:
                  cells:
                    description: Each is `[row, col, cost]`; the cheapest first, then by row and column.
                    type: array
                    items: {type: array, items: {type: number}, minItems: 3, maxItems: 3}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/maps:
    post:
      operationId: prepareMap
      tags: [grid]
      summary: Prepare a map for many queries, or edit one
      description: >-
        It is there only for the API keys' names that have sent it. It is kept, across restarts and
        replicas, until it is deleted or has to make room, so be ready for `map_not_found`.
        With `map_id` and `changes` it makes the edited map, whose id is that of
        the edited grid sent whole; the old map stays valid. The time limit defaults to 55,000 ms.
        Tables that are not finished by then follow in the background.
      parameters:
        - $ref: "#/components/parameters/MapId"
        - $ref: "#/components/parameters/Changes"
        - $ref: "#/components/parameters/Diagonal"
        - $ref: "#/components/parameters/Hex"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Header"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Decimal"
        - $ref: "#/components/parameters/Threshold"
        - $ref: "#/components/parameters/Layer"
        - $ref: "#/components/parameters/CostProperty"
        - $ref: "#/components/parameters/RobotRadius"
        - $ref: "#/components/parameters/MaxOccupancy"
        - $ref: "#/components/parameters/Yaml"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/GridReading"}]
              properties:
                grid: {anyOf: [{$ref: "#/components/schemas/Grid"}, {type: "null", title: Not given}]}
                map_id: {type: [string, "null"], description: "The map to edit, in place of `grid`."}
                changes: {anyOf: [{$ref: "#/components/schemas/Changes"}, {type: "null", title: Not given}]}
                diagonal: {anyOf: [{$ref: "#/components/schemas/Diagonal"}, {type: "null", title: Not given}]}
                hex: {anyOf: [{$ref: "#/components/schemas/Hex"}, {type: "null", title: Not given}]}
                time_limit_ms: {type: [integer, "null"], minimum: 1}
                strict: {type: [boolean, "null"]}
            example: {grid: ["191", "111"], diagonal: never}
          text/plain:
            example: "#####\n#S.E#\n#####\n"
            schema: {type: string}
          application/octet-stream:
            schema: {$ref: "#/components/schemas/GridFile"}
      responses:
        "201":
          description: It is ready.
          headers:
            Location: {schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PreparedMap"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/grid/maps/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getPreparedMap
      tags: [grid]
      summary: Ask whether a map is there
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PreparedMap"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: deletePreparedMap
      tags: [grid]
      summary: Drop a map
      responses:
        "204": {description: "It is gone for the caller. Other clients keep it, and queries under way and jobs finish on it."}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/pacman/solve:
    post:
      operationId: solvePacman
      tags: [pacman]
      summary: Find the quickest way to the bean
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PacmanRequest"}
            example: {map: [XP, .S, B.], include_path: true}
          text/plain:
            schema: {type: string}
            example: "3 2\nXP\n.S\nB.\n"
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/batch:
    post:
      operationId: batchPacman
      tags: [pacman]
      summary: Solve many maps
      parameters:
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PacmanBatch"}
            example: {items: [{map: [XP, B.]}, {map: [PSB]}]}
          text/plain:
            schema: {type: string}
            example: "2 2\nXP\nB.\n3 2\nXP\n.S\nB.\n"
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"map\": \"XP\\n.S\\nB.\", \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "map,author\n\"XP\n.S\nB.\",Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/validate:
    post:
      operationId: validatePacman
      tags: [pacman]
      summary: List all that is wrong
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/IncludeBoard"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PacmanFields"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {map: [XP, .S, B.]}
          text/plain:
            example: "XP\n.S\nB.\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/verify:
    post:
      operationId: verifyPacman
      tags: [pacman]
      summary: Judge a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/PacmanRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {map: [XP, .S, B.], solution: dlD}
          text/plain:
            example: "XP\n.S\nB.\n"
            x-example-query: {solution: "dlD"}
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/grade:
    post:
      operationId: gradePacman
      tags: [pacman]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/PacmanRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {map: [XP, .S, B.], solution: dlD}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/hint:
    post:
      operationId: hintPacman
      tags: [pacman]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/PacmanRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {map: [XP, .S, B.], played: d}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/analyze:
    post:
      operationId: analyzePacman
      tags: [pacman]
      summary: The best moves, and an id
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/PacmanRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {map: [XP, .S, B.], played: d}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/pacman/render:
    post:
      operationId: renderPacman
      tags: [pacman]
      summary: Draw it, with or without a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/LegendDefault"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/PacmanFields"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]
            example: {map: [XP, .S, B.], solution: dlD}
          text/plain:
            example: "XP\n.S\nB.\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/pacman/generate:
    post:
      operationId: generatePacman
      tags: [pacman]
      summary: Make maps on which the prop or the tongue matters
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PacmanGenerateRequest"}
            example: {rows: 5, cols: 6, seed: 7}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getGeneratedPacman
      tags: [pacman]
      summary: The same as a URL that can be cached
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/solve:
    post:
      operationId: solveFrogs
      tags: [frogs]
      summary: Find the fewest jumps
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MaxJump"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FrogsRequest"}
            example: {start: "*WWBB", goal: "WWBB*", include_path: true}
          text/plain:
            schema: {type: string}
            example: "*WWBB\nWWBB*\n"
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/batch:
    post:
      operationId: batchFrogs
      tags: [frogs]
      summary: Solve many rows of frogs
      parameters:
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/MaxJump"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FrogsBatch"}
            example: {start: "*WWBB", items: [{goal: "WWBB*"}, {goal: "BB*WW", max_jump: 2}]}
          text/plain:
            schema: {type: string}
            example: "*WWBB WWBB*\nW*B B*W\n"
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"start\": \"*WWBB\", \"goal\": \"WWBB*\", \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "start,goal,author\n*WWBB,WWBB*,Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/validate:
    post:
      operationId: validateFrogs
      tags: [frogs]
      summary: List all that is wrong
      parameters:
        - $ref: "#/components/parameters/MaxJump"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/IncludeBoard"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/FrogsFields"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {start: "*WB", goal: "BW*"}
          text/plain:
            example: "*WB\nBW*\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/verify:
    post:
      operationId: verifyFrogs
      tags: [frogs]
      summary: Judge a solution
      parameters:
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - {name: path, in: query, schema: {type: string}, description: "The rows, with commas between."}
        - $ref: "#/components/parameters/MaxJump"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/FrogsRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Rows"}, {type: "null", title: Not given}]}
            example: {start: "*WB", goal: "BW*", path: ["*WB", "BW*"]}
          text/plain:
            example: "*WB\nBW*\n"
            x-example-query: {path: "*WB,BW*"}
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/grade:
    post:
      operationId: gradeFrogs
      tags: [frogs]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/FrogsRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Rows"}, {type: "null", title: Not given}]}
            example: {start: "*WWBB", goal: "WWBB*", solution: [1, 2, 4]}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/hint:
    post:
      operationId: hintFrogs
      tags: [frogs]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/FrogsRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {start: "*WWBB", goal: "WWBB*", played: [2]}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/analyze:
    post:
      operationId: analyzeFrogs
      tags: [frogs]
      summary: The best moves, and an id
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/FrogsRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {start: "*WWBB", goal: "WWBB*", played: [2]}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/frogs/render:
    post:
      operationId: renderFrogs
      tags: [frogs]
      summary: Draw it, with or without a path
      parameters:
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/MaxJump"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/FrogsFields"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]
              properties:
                path: {anyOf: [{$ref: "#/components/schemas/Rows"}, {type: "null", title: Not given}]}
            example: {start: "*WB", goal: "BW*", path: ["*WB", "BW*"]}
          text/plain:
            example: "*WB\nBW*\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/frogs/generate:
    post:
      operationId: generateFrogs
      tags: [frogs]
      summary: Make rows, with their proven fewest jumps
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FrogsGenerateRequest"}
            example: {cups: 7, colours: 2, seed: 7}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getGeneratedFrogs
      tags: [frogs]
      summary: The same as a URL that can be cached
      parameters:
        - $ref: "#/components/parameters/CupCount"
        - $ref: "#/components/parameters/Colours"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/solve:
    post:
      operationId: solveTiles
      tags: [tiles]
      summary: Find the fewest moves
      parameters:
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/TilesGoal"
        - $ref: "#/components/parameters/ExtraNumber"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TilesRequest"}
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], include_path: true}
          text/plain:
            schema: {type: string}
            example: "1 2 3\n4 _ 6\n7 5 8\n"
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/batch:
    post:
      operationId: batchTiles
      tags: [tiles]
      summary: Solve many boards
      parameters:
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/TilesGoal"
        - $ref: "#/components/parameters/ExtraNumber"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/CacheControl"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TilesBatch"}
            example: {items: [{board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}, {board: [[1, 2], [0, 3]]}]}
          text/plain:
            schema: {type: string}
            example: "1 2 3 4 0 6 7 5 8\n1 2 3 4 5 6 7 0 8\n"
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"board\": \"1 2\\n0 3\", \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "board,author\n\"1 2\n0 3\",Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/validate:
    post:
      operationId: validateTiles
      tags: [tiles]
      summary: List all that is wrong
      parameters:
        - $ref: "#/components/parameters/TilesGoal"
        - $ref: "#/components/parameters/ExtraNumber"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/IncludeBoard"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/TilesFields"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}
          text/plain:
            example: "1 2 3\n4 _ 6\n7 5 8\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/verify:
    post:
      operationId: verifyTiles
      tags: [tiles]
      summary: Judge a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/TilesGoal"
        - $ref: "#/components/parameters/ExtraNumber"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/TilesRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], solution: dr}
          text/plain:
            example: "1 2 3\n4 0 6\n7 5 8\n"
            x-example-query: {solution: "dr"}
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/grade:
    post:
      operationId: gradeTiles
      tags: [tiles]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/TilesRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}]
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], solution: [5, 8]}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/hint:
    post:
      operationId: hintTiles
      tags: [tiles]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/TilesRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], played: d}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/analyze:
    post:
      operationId: analyzeTiles
      tags: [tiles]
      summary: The best moves, and an id
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/TimeLimit"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/TilesRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], played: d}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/tiles/render:
    post:
      operationId: renderTiles
      tags: [tiles]
      summary: Draw it, with or without a solution
      parameters:
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/TilesGoal"
        - $ref: "#/components/parameters/ExtraNumber"
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Legend"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/TilesFields"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]
            example: {board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], solution: dr}
          text/plain:
            example: "1 2 3\n4 _ 6\n7 5 8\n"
            schema: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/tiles/generate:
    post:
      operationId: generateTiles
      tags: [tiles]
      summary: Make boards, with their proven fewest moves
      parameters:
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TilesGenerateRequest"}
            example: {rows: 3, cols: 3, seed: "2027-01-02", min_cost: 20, max_cost: 20}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getGeneratedTiles
      tags: [tiles]
      summary: The same as a URL that can be cached
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/solve:
    post:
      operationId: solvePuzzlescript
      tags: [puzzlescript]
      summary: Find the fewest key presses
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/CacheControl"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: &game |
              objects

              Background .
              white

              Player P
              blue

              Bean B
              red

              legend
              sounds
              collisionlayers
              Background
              Bean
              Player

              rules
              late [ Player Bean ] -> [ Player ]

              winconditions
              no Bean

              levels
              B.PB
          application/json:
            schema: {$ref: "#/components/schemas/PuzzlescriptRequest"}
            example: {game: *game, include_path: true}
      responses:
        "200": {$ref: "#/components/responses/Solved"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/batch:
    post:
      operationId: batchPuzzlescript
      tags: [puzzlescript]
      summary: Solve every level, or many
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/IncludePlayback"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/Operation"
        - $ref: "#/components/parameters/IncludeInterim"
        - $ref: "#/components/parameters/BatchTimeLimit"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/MetaColumns"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/CacheControl"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {$ref: "#/components/schemas/PuzzlescriptBatch"}
            example: {game: *game, items: [{index: 1}, {level: [P.B]}]}
          application/x-ndjson:
            schema: {$ref: "#/components/schemas/ItemLines"}
            example: "{\"id\": 1, \"game\": \"objects\\n\\nBackground .\\nwhite\\n\\nPlayer P\\nblue\\n\\nBean B\\nred\\n\\nlegend\\nsounds\\ncollisionlayers\\nBackground\\nBean\\nPlayer\\n\\nrules\\nlate [ Player Bean ] -> [ Player ]\\n\\nwinconditions\\nno Bean\\n\\nlevels\\nB.PB\\n\", \"index\": 1, \"meta\": {\"author\": \"Ann\"}}\n"
          text/csv:
            schema: {$ref: "#/components/schemas/ItemTable"}
            example: "game,index,author\n\"objects\n\nBackground .\nwhite\n\nPlayer P\nblue\n\nBean B\nred\n\nlegend\nsounds\ncollisionlayers\nBackground\nBean\nPlayer\n\nrules\nlate [ Player Bean ] -> [ Player ]\n\nwinconditions\nno Bean\n\nlevels\nB.PB\n\",1,Ann\n"
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/validate:
    post:
      operationId: validatePuzzlescript
      tags: [puzzlescript]
      summary: List every error with its line, and the levels
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/IncludeBoard"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/ValidateOptions"}]}
            example: {game: *game, include_board: true}
      responses:
        "200": {$ref: "#/components/responses/Validation"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/verify:
    post:
      operationId: verifyPuzzlescript
      tags: [puzzlescript]
      summary: Play moves
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/IncludePlayback"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PuzzlescriptReplayOptions"}]}
            example: {game: *game, solution: rlll, include_board: true}
          text/plain:
            schema: {type: string}
            example: *game
            x-example-query: {solution: rlll}
      responses:
        "200": {$ref: "#/components/responses/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/grade:
    post:
      operationId: gradePuzzlescript
      tags: [puzzlescript]
      summary: Judge a solution, move by move
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/IncludePosition"
        - $ref: "#/components/parameters/IncludeBoard"
        - $ref: "#/components/parameters/IncludePlayback"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PuzzlescriptReplayOptions"}]}
            example: {game: *game, solution: llrrr}
          text/plain:
            schema: {type: string}
            example: *game
            x-example-query: {solution: llrrr}
      responses:
        "200": {$ref: "#/components/responses/Graded"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/hint:
    post:
      operationId: hintPuzzlescript
      tags: [puzzlescript]
      summary: What to play next
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]}
            example: {game: *game, played: l}
      responses:
        "200": {$ref: "#/components/responses/Hinted"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/analyze:
    post:
      operationId: analyzePuzzlescript
      tags: [puzzlescript]
      summary: The best moves, and the rules that the solution never fires
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Played"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/PlayedOptions"}]}
            example: {game: *game}
      responses:
        "200": {$ref: "#/components/responses/Analyzed"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/render:
    post:
      operationId: renderPuzzlescript
      tags: [puzzlescript]
      summary: Draw a level in the game's sprites, with or without a solution
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/PuzzlescriptObjective"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/IncludePath"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Strict"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/OnIllegal"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/ShowFaults"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/PuzzlescriptRequest"}, {$ref: "#/components/schemas/PictureOptions"}, {$ref: "#/components/schemas/SolutionOptions"}]}
            example: {game: *game, solution: rlll}
      responses:
        "200": {$ref: "#/components/responses/Picture"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/puzzlescript/generate:
    post:
      operationId: generatePuzzlescript
      tags: [puzzlescript]
      summary: Shuffle a level into new ones
      parameters:
        - $ref: "#/components/parameters/Index"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/Movable"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/MinCost"
        - $ref: "#/components/parameters/MaxCost"
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/MemoryLimit"
        - $ref: "#/components/parameters/Charset"
        - $ref: "#/components/parameters/Part"
        - $ref: "#/components/parameters/Async"
        - $ref: "#/components/parameters/Prefer"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: *game
          application/json:
            schema: {$ref: "#/components/schemas/PuzzlescriptGenerateRequest"}
            example: {game: *game, level: [P.B...B], movable: [player, bean], seed: 7, min_cost: 6}
      responses:
        "200": {$ref: "#/components/responses/Generated"}
        "202": {$ref: "#/components/responses/Accepted"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/jobs:
    get:
      operationId: listJobs
      tags: [jobs]
      summary: List the jobs of your API key, newest first
      description: >-
        Without API keys a job's id lets anyone read or cancel it, so this route is then 404 unless the
        server runs with `--list-jobs`.
      parameters:
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}, description: Only jobs in this state.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - $ref: "#/components/parameters/Next"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of jobs, without their results.
          content:
            application/json:
              schema:
                type: object
                required: [jobs, next]
                properties:
                  jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {$ref: "#/components/schemas/NextPage"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/JobId"
    get:
      operationId: getJob
      tags: [jobs]
      summary: Ask after a job
      description: Here and on the routes below, the job of another API key's name is 404.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: cancelJob
      tags: [jobs]
      summary: Cancel a job and keep its best result so far, or purge it
      description: >-
        It waits up to a second for the work to stop. If the job is still `running`, ask again. A job
        that is over stays as it is.
      parameters:
        - {name: purge, in: query, schema: {type: boolean}, description: "Remove the job at once, in any state, with its results and its idempotency key."}
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "204": {description: It is purged.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/jobs/{id}/results:
    parameters:
      - $ref: "#/components/parameters/JobId"
    get:
      operationId: listJobResults
      tags: [jobs]
      summary: Read the items of a job that are finished so far
      description: >-
        It works while the job runs, and after it has failed or been cancelled. Items finish in any
        order, so while the job runs, read again from the first `item` that you lack.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 100}}
        - $ref: "#/components/parameters/Next"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of results in the order of the items, each with its `item`. It ends early at 8 MiB.
          content:
            application/json:
              schema:
                type: object
                required: [id, state, progress, results, next]
                properties:
                  id: {type: string}
                  state: {$ref: "#/components/schemas/JobState"}
                  progress: {$ref: "#/components/schemas/Progress"}
                  results:
                    type: array
                    items:
                      allOf:
                        - anyOf:
                            - $ref: "#/components/schemas/ItemResult"
                            - $ref: "#/components/schemas/GeneratedLevel"
                            - $ref: "#/components/schemas/GeneratedLevels"
                        - type: object
                          required: [item]
                          properties:
                            item: {type: integer, description: "Its position, from 0."}
                  next: {$ref: "#/components/schemas/NextPage"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/jobs/{id}/file:
    parameters:
      - $ref: "#/components/parameters/JobId"
    get:
      operationId: getJobFile
      tags: [jobs]
      summary: Download a batch job's results as a table or a Sokoban pack
      description: >-
        The job must have been sent with `Accept: text/csv` or `Accept: text/x-sok`, and be `done` or
        `cancelled`. Otherwise the answer is 404, and says which is lacking.
      responses:
        "200":
          description: The file that a direct batch would have answered.
          content:
            text/csv:
              schema: {type: string}
            text/x-sok:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /v1/jobs/{id}/events:
    parameters:
      - $ref: "#/components/parameters/JobId"
    get:
      operationId: followJob
      security: [{}, {apiKey: []}]
      tags: [jobs]
      summary: Follow a job by server-sent events
      description: >-
        It takes the owner's API key or, since a browser's EventSource can send none, the job's token.
        While the store is away the stream opens and waits; it ends with no event if the job then proves
        not to be there for the caller.
      parameters:
        - {name: token, in: query, schema: {type: string}, description: "As in the job's `events`. It opens no other route."}
        - {name: Last-Event-ID, in: header, schema: {type: string}, description: "The `id` of the last event seen."}
      responses:
        "200":
          description: >-
            A `progress` event at once and at each change, whose data is a Progress with the job's
            `state`. The last event is `done`, however the job ended, and its data is the Job, less a
            `result` of over 4 MiB. If the stream ends before that, connect again. Each event has an
            `id`. Past `--max-event-streams` open streams, the answer is 503.
          content:
            text/event-stream:
              schema: {type: string}
        "204":
          description: The client has seen the `done` event already. An EventSource stops at this.
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}

  /v1/puzzles:
    get:
      operationId: listPuzzles
      tags: [service]
      summary: List the puzzles, with their operations, limits and an example
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PuzzleList"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /healthz:
    get:
      operationId: checkHealth
      security: []
      tags: [service]
      summary: Liveness
      responses:
        "200": {$ref: "#/components/responses/Well"}
        4XX: {$ref: "#/components/responses/Refused"}
  /readyz:
    get:
      operationId: checkReadiness
      security: []
      tags: [service]
      summary: Readiness, which turns to 503 once the server has been told to stop
      responses:
        "200": {$ref: "#/components/responses/Well"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Unavailable"}
  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Figures for Prometheus
      description: The series by `key` are there only for an API key that is marked `metrics`. The rest needs no key.
      responses:
        "200":
          description: In its text format.
          content:
            text/plain:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
  /openapi.yaml:
    get:
      operationId: getSpecification
      security: []
      tags: [service]
      summary: This document
      responses:
        "200":
          description: The document.
          content:
            application/yaml:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
  /docs:
    get:
      operationId: getDocs
      security: []
      tags: [service]
      summary: This document, to be read in a browser
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
  /:
    get:
      operationId: getPlayground
      security: []
      tags: [service]
      summary: The playground
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
  /assets/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      operationId: getAsset
      security: []
      tags: [service]
      summary: A file of those two pages, whose name may change with a release
      responses:
        "200":
          description: The file.
          content:
            text/javascript:
              schema: {type: string}
            text/css:
              schema: {type: string}
            image/svg+xml:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer, description: "Only if the server runs with `--api-key-file`."}

  # A query parameter means the same as the field of that name in a JSON body.
  parameters:
    Charset:
      name: charset
      in: query
      description: >-
        The body's encoding. By default it is the one in the Content-Type of the body or of its form part, or
        else in an XML declaration, or else the one that a byte order mark names. With none of those it is
        UTF-8, or windows-1252 if it is not valid UTF-8. Bytes that don't fit the charset are refused.
      schema: {type: string}
      example: windows-1251
    Async:
      name: async
      in: query
      description: Check the request, store it as a job, and answer 202.
      schema: {type: boolean}
    Prefer:
      name: Prefer
      in: header
      description: >-
        `respond-async` asks for a job as `async` does, but where there can be none, as with the store
        off, the request is answered directly. A job's 202 then has `Preference-Applied`.
      schema: {type: string}
    CacheControl:
      name: Cache-Control
      in: header
      description: With `no-cache`, the server searches again even if it remembers a proven result for this client.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: For a job. The same request with the same key gives the same job, for as long as that is kept.
      schema: {type: string}
    Next: {name: next, in: query, schema: {type: string}, description: The `next` of the page before.}
    Cursor: {name: cursor, in: query, schema: {type: string}, description: Another name for `next`.}
    JobId: {name: id, in: path, required: true, schema: {type: string}}
    IncludePath: {name: include_path, in: query, schema: {type: boolean}}
    TimeLimit: {name: time_limit_ms, in: query, schema: {type: integer, minimum: 1}}
    IncludeInterim: {name: include_interim, in: query, schema: {type: boolean}}
    BatchTimeLimit: {name: batch_time_limit_ms, in: query, schema: {type: integer, minimum: 1}}
    Objective:
      name: objective
      in: query
      schema: {enum: [moves, pushes, any, moves_then_pushes, pushes_then_moves], type: string}
    Threads: {name: threads, in: query, schema: {type: integer, minimum: 1}}
    Operation: {name: operation, in: query, schema: {type: string}, example: validate}
    TilesGoal:
      name: goal
      in: query
      description: "`blank_last`, `blank_first`, `spiral`, or the goal's numbers in reading order, with commas between."
      schema: {type: string}
    ExtraNumber: {name: extra_number, in: query, schema: {type: string, enum: [first, last]}}
    Index: {name: index, in: query, schema: {type: integer, minimum: 1}}
    Start: {name: start, in: query, schema: {type: string}, example: "0,0"}
    Goal: {name: goal, in: query, schema: {type: string}, example: "2,3"}
    Notation: {name: notation, in: query, schema: {type: string, enum: [auto, xsb, pbf, hbdw]}}
    MemoryLimit: {name: memory_limit_mb, in: query, schema: {type: integer, minimum: 1}}
    Strict: {name: strict, in: query, schema: {type: boolean}}
    Legend: {name: legend, in: query, schema: {type: string}, example: "0:1,1:wall"}
    LegendDefault: {name: legend_default, in: query, schema: {type: string}, example: wall}
    Header: {name: header, in: query, schema: {type: string, enum: [auto, none, row, column, both]}}
    Decimal: {name: decimal, in: query, schema: {type: string, enum: [auto, point, comma]}}
    Threshold: {name: threshold, in: query, schema: {type: integer, minimum: 0, maximum: 256}}
    Layer: {name: layer, in: query, schema: {type: string}}
    CostProperty: {name: cost_property, in: query, schema: {type: string}}
    Yaml: {name: yaml, in: query, description: The text of a ROS map's YAML file., schema: {type: string}}
    Scen: {name: scen, in: query, description: The text of a Moving AI scenario file., schema: {type: string}}
    StartM: {name: start_m, in: query, description: "`x,y` in a ROS map's metres.", schema: {type: string}}
    GoalM: {name: goal_m, in: query, description: "`x,y` in a ROS map's metres.", schema: {type: string}}
    RobotRadius: {name: robot_radius_m, in: query, schema: {type: number, minimum: 0}}
    MaxOccupancy: {name: max_occupancy, in: query, schema: {type: integer, minimum: 0, maximum: 99}}
    IncludeBoard: {name: include_board, in: query, schema: {type: boolean}}
    Solution: {name: solution, in: query, schema: {type: string}}
    Format: {name: format, in: query, schema: {type: string, enum: [svg, png, ansi, text]}}
    Title: {name: title, in: query, schema: {type: string}}
    ShowFaults: {name: show_faults, in: query, schema: {type: boolean}}
    OnIllegal: {name: on_illegal, in: query, schema: {type: string, enum: [stop, skip]}}
    IncludePosition: {name: include_position, in: query, schema: {type: boolean}}
    Played: {name: played, in: query, schema: {type: string}}
    To: {name: to, in: query, schema: {type: string, enum: [xsb, pbf, hbdw, rle]}}
    Goals: {name: goals, in: query, schema: {type: string}, example: "0,0;2,3"}
    Algorithm: {name: algorithm, in: query, schema: {type: string, enum: [auto, astar]}}
    AllowPartial: {name: allow_partial, in: query, schema: {type: boolean}}
    IncludeExplored: {name: include_explored, in: query, schema: {type: boolean}}
    MapId: {name: map_id, in: query, schema: {type: string}}
    Diagonal: {name: diagonal, in: query, schema: {type: string, enum: [never, both_sides_open, one_side_open, always]}}
    Hex: {name: hex, in: query, schema: {$ref: "#/components/schemas/Hex"}}
    Links: {name: links, in: query, schema: {type: string}, example: "0,1,4,4,2;4,4,0,1,2"}
    OneWay: {name: one_way, in: query, schema: {type: string}, example: "0,1,right;2,2,up"}
    TurnCost: {name: turn_cost, in: query, schema: {type: number, minimum: 0, maximum: 1000000000}}
    Heading: {name: heading, in: query, schema: {$ref: "#/components/schemas/Heading"}}
    ViaOrder: {name: via_order, in: query, schema: {type: string, enum: [given, best]}}
    AgentSize: {name: agent_size, in: query, schema: {type: integer, minimum: 1}}
    Changes: {name: changes, in: query, schema: {type: string}, description: "row,col,cost for each cell.", example: "0,1,5;2,3,0"}
    Via: {name: via, in: query, schema: {type: string}, example: "0,0;2,3"}
    Smooth: {name: smooth, in: query, schema: {type: boolean}}
    Blocked: {name: blocked, in: query, schema: {type: string}, example: "0,0;2,3"}
    Path: {name: path, in: query, schema: {type: string}, example: "0,0;2,3"}
    PuzzlescriptObjective: {name: objective, in: query, schema: {type: string, enum: [moves, any]}}
    Level: {name: level, in: query, schema: {type: string}, description: "Rows, with line breaks between."}
    Movable: {name: movable, in: query, schema: {type: string}, description: "Names, with commas between."}
    IncludePlayback: {name: include_playback, in: query, schema: {type: boolean}}
    Table: {name: table, in: query, schema: {type: string, enum: [auto, items, board]}}
    MetaColumns: {name: meta_columns, in: query, schema: {type: string}}
    Rows: {name: rows, in: query, schema: {type: integer, minimum: 2}}
    Cols: {name: cols, in: query, schema: {type: integer, minimum: 2}}
    Boxes: {name: boxes, in: query, schema: {type: integer, minimum: 1}}
    Difficulty: {name: difficulty, in: query, schema: {type: string, enum: [easy, medium, hard]}}
    CupCount: {name: cups, in: query, schema: {type: integer, minimum: 3}}
    Colours: {name: colours, in: query, schema: {type: integer, minimum: 1}}
    Seed: {name: seed, in: query, schema: {type: string}, example: "2027-01-02"}
    Count: {name: count, in: query, schema: {type: integer, minimum: 1}}
    MinCost: {name: min_cost, in: query, schema: {type: number, minimum: 0}}
    MaxCost: {name: max_cost, in: query, schema: {type: number, exclusiveMinimum: 0}}
    Part: {name: part, in: query, schema: {type: string}, description: "k,n"}
    MaxJump: {name: max_jump, in: query, schema: {type: integer, minimum: 1}}

  responses:
    Solved:
      description: The outcome, whether it is `solved`, `unsolvable` or `unknown`.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Outcome"}
          # The page at /docs shows a route the example that has the name of its tag.
          examples:
            sokoban:
              value:
                puzzle: sokoban
                status: solved
                cost: 6
                optimal: true
                lower_bound: 6
                objective: moves
                notation: pbf
                moves: 6
                pushes: 4
                solution: UruLLL
                path: [[3, 4], [2, 4], [2, 5], [1, 5], [1, 4], [1, 3], [1, 2]]
                stats: {expanded: 5, solve_ms: 0.004}
            grid:
              value: {puzzle: grid, status: solved, cost: 6, optimal: true, lower_bound: 6, stats: {expanded: 7, solve_ms: 0.002}}
            pacman:
              value:
                puzzle: pacman
                status: solved
                cost: 1.7
                optimal: true
                lower_bound: 1.7
                solution: dlD
                path: [[0, 1], [1, 1], [1, 0]]
                stats: {expanded: 5, solve_ms: 0.002}
            frogs:
              value:
                puzzle: frogs
                status: solved
                cost: 2
                optimal: true
                lower_bound: 2
                path: ["*WWBB", "WW*BB", "WWBB*"]
                stats: {expanded: 2, solve_ms: 0.003}
            tiles:
              value:
                puzzle: tiles
                status: solved
                cost: 2
                optimal: true
                lower_bound: 2
                solution: dr
                path: [[1, 1], [2, 1], [2, 2]]
                stats: {expanded: 4, solve_ms: 0.01}
            puzzlescript:
              value:
                puzzle: "puzzlescript"
                status: "solved"
                cost: 4
                optimal: true
                lower_bound: 4
                objective: "moves"
                solution: "rlll"
                stats: {"expanded": 7, "solve_ms": 0.182}
        text/plain:
          schema:
            type: string
            description: >-
              One line with the cost, `-1` or `unknown`. A cost that is not proven least has `<=` before it,
              unless the objective is `any`. Sent when Accept prefers it.
          example: "6\n"
    Batch:
      description: A result for each item. One bad item spoils no other.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/BatchResults"}
        application/x-ndjson:
          schema:
            type: string
            description: An ItemResult a line, each with `item`, streamed as they finish.
        text/plain:
          schema:
            type: string
            description: A line for each item, in order, with its cost as for a solve, or `error`.
        text/csv:
          schema:
            type: string
            description: >-
              A table with a header, and a row for each item, in order. A text that a spreadsheet
              would take for a formula has an apostrophe before it. Solved tiles have their `goal`, as `1 2;3 0`.
        text/x-sok:
          schema:
            type: string
            description: >-
              Sokoban. The pack that was sent, in its own bytes, with each new solution added. The Content-Type
              has its charset, which is UTF-8 for JSON and XML. An .slc file becomes .sok, with a warning. With `items`,
              their levels in their order. A level with an error is kept, and named in `Puzzled-Warning`.
    Generated:
      description: >-
        Without `count`, one puzzle; the error is `limit_exceeded` where no good one is found in time.
        With `count`, `levels`, made on all idle workers. A job's result is always JSON.
      headers:
        Cache-Control:
          description: >-
            For GET. `max-age=86400` where there is a `seed` and no limit cut the work short: `private` on a
            server with API keys, and else `public`. Otherwise `no-store`.
          schema: {type: string}
      content:
        application/json:
          schema:
            anyOf: [{$ref: "#/components/schemas/GeneratedLevel"}, {$ref: "#/components/schemas/GeneratedLevels"}]
          examples:
            sokoban:
              value:
                level: ["########", "#.. ####", "#    ###", "# .   ##", "## $ $##", "###@$  #", "####   #", "########"]
                difficulty: "hard"
                moves: 52
                pushes: 19
                score: 30
                cost: 52
                seed: 7
                generator: 2
                canonical_id: "649fb06d8b6ba64494b618d9a259388c"
            grid:
              value:
                grid: [[1, 0, 9, 9, 4, 9], [1, 9, 9, 1, 9, 9], [0, 1, 1, 9, 9, 1], [0, 1, 1, 1, 0, 1], [0, 1, 1, 1, 1, 1]]
                start: [2, 5]
                goal: [1, 3]
                cost: 15
                seed: 7
                generator: 1
                canonical_id: "b6ddf9cb7eed9a406daf5cc6f7859d11"
            pacman:
              value:
                map: [".XS...", "..P...", "X.....", "X...X.", "X....B"]
                cost: 3.3
                seed: 7
                generator: 1
                canonical_id: "4a44f9c3caa3f9bd6db21bd9bd971ee2"
            frogs:
              value:
                start: "*WWBBWB"
                goal: "WBBBW*W"
                cost: 6
                seed: 7
                generator: 1
                canonical_id: "aeb590254cc76aeff0451bf50896618a"
            tiles:
              value:
                board: [[5, 7, 3], [1, 0, 6], [8, 4, 2]]
                cost: 20
                seed: "2027-01-02"
                generator: 1
                canonical_id: "388f72ce24bc89a6e0b7bc074c8c0c20"
            puzzlescript:
              value:
                level: ["BB....P"]
                cost: 6
                seed: 7
                generator: 2
                canonical_id: "9c9d4fe6d71a7f588da31011d49114fd"
        application/x-ndjson:
          schema: {type: string, description: A GeneratedLevel a line. `Puzzled-Warning` says if there are fewer than `count`.}
        text/csv:
          schema: {type: string, description: "A row for each, with an `id` from 1, and its board as text in one cell. `batch` reads it."}
    Accepted:
      description: It is stored as a job.
      headers:
        Location: {schema: {type: string}}
      content:
        application/json:
          schema:
            type: object
            required: [id, state, events]
            properties:
              id: {type: string}
              events: {$ref: "#/components/schemas/EventsPath"}
              state: {$ref: "#/components/schemas/JobState"}
    Job:
      description: The job.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Job"}
    Validation:
      description: >-
        What was found, also when the puzzle is not valid. The size and counts are there for a single
        valid puzzle. A grid needs no `start` or `goal` here.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ValidationReport"}
    Hinted:
      description: >-
        A solve from where `played` has led, always with `solution`, and with `next`. If the game is
        lost it has `undo`, where that can be proven in time. The time limit defaults to 1,000 ms.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Outcome"}
        text/plain:
          schema: {type: string, description: "One line with the cost, as for a solve."}
    Analyzed:
      description: >-
        A solve from where `played` has led, with facts about that position. A fact is left out if a
        limit came before it was known; `stopped_by` then says which.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Analysis"}
        text/plain:
          schema: {type: string, description: "One line with the cost, as for a solve."}
    Graded:
      description: What the rules say, and what each move lost against the best.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Grade"}
          example:
            puzzle: tiles
            legal: true
            solved: true
            cost: 2
            optimal_cost: 2
            excess: 0
            lost_at: null
            steps: [{move: d, cost_to_go: 1, regret: 0}, {move: r, cost_to_go: 0, regret: 0}]
    Verdict:
      description: What the rules say.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Verification"}
    Picture:
      description: >-
        Of at most 1,048,576 cells and 100,000 steps. In SVG the solution plays, and the cells of a large board
        are an embedded image. A PNG shows the position after the solution, and is scaled down to at most 2,100
        pixels a side. Its title is drawn from left to right in DejaVu Sans, and is also its `Title` text.
      content:
        image/png:
          schema: {type: string, contentMediaType: image/png}
        image/svg+xml:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    Converted:
      description: The level.
      content:
        application/json:
          schema:
            type: object
            required: [notation, level]
            properties:
              notation: {type: string}
              level: {$ref: "#/components/schemas/Board", description: "Rows, or for `rle` one line."}
              warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}
    Well:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, const: ok}
    Refused:
      description: |
        | status | code |
        |---|---|
        | 400 | `malformed_json`, `empty_body`, `bad_request` |
        | 401 | `unauthorized` |
        | 403 | `origin_not_allowed`: the server has no API keys, and a browser sent this for a page that `--cors-origin` does not allow |
        | 404 | `not_found`, `map_not_found`, `job_not_found` |
        | 405 | `method_not_allowed`, with `Allow` |
        | 409 | `idempotency_conflict`: the key was used for another request |
        | 413 | `body_too_large` |
        | 414 | `uri_too_long` |
        | 415 | `unsupported_encoding`: the body is an archive, or compressed otherwise than with gzip |
        | 422 | `invalid_request`: a field is missing, unknown, mistyped or out of range |
        | 422 | `invalid_puzzle`: the board breaks its rules, or a position is outside it |
        | 422 | `limit_exceeded`: see /v1/puzzles |
        | 429 | `too_many_requests`: the API key has as much work waiting, or as much of the job store, as it may; with `Retry-After` |
        | 431 | `headers_too_large` |
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: urn:puzzled:problem:invalid_puzzle
            title: The puzzle breaks its rules
            status: 422
            code: invalid_puzzle
            detail: "The character '?' at [1, 2] is not allowed."
            errors:
              - {code: unknown_character, detail: "The character '?' at [1, 2] is not allowed.", row: 1, col: 2}
    Unavailable:
      description: |
        | status | code |
        |---|---|
        | 500 | `internal_error`: a solution failed its replay, and is withheld |
        | 503 | `overloaded`: the queue, the connections or the memory are full, or the time ran out in the queue |
        | 503 | `shutting_down` |
        | 503 | `store_unavailable`, `store_full`: only jobs are affected |
      headers:
        Retry-After:
          description: With 429 and 503, the seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    Cell:
      title: Cell
      description: "`[row, col]`"
      type: array
      items: {type: integer}
      minItems: 2
      maxItems: 2
    Position:
      title: Position
      anyOf:
        - $ref: "#/components/schemas/Cell"
        - {title: Pair of numbers or texts, type: array, minItems: 2, maxItems: 2, items: {type: [integer, string]}, description: 'Such as `["2", "3"]`.'}
        - {title: Text, type: string, description: "Such as `2,3`: the row, then the column."}
        - title: Object with row and col
          type: object
          required: [row, col]
          additionalProperties: false
          properties: {row: {type: [integer, string]}, col: {type: [integer, string]}}
        - title: Object with x and y
          type: object
          required: [x, y]
          additionalProperties: false
          properties: {x: {type: [integer, string], description: The column.}, y: {type: [integer, string]}}
    Cells: {title: Cells, type: array, items: {$ref: "#/components/schemas/Position"}}
    Goals: {title: Goals, type: array, minItems: 1, items: {$ref: "#/components/schemas/Position"}}
    Rows: {title: Rows, type: array, items: {type: string}}
    Board:
      title: Board
      description: >-
        One string with line breaks, an array of rows, or a matrix of single characters or, with a
        `legend`, of whole numbers. Positions count an array's rows and columns as they were sent. The
        array may also be the whole body, with the other fields in the query string; sent to `batch`,
        an array of such boards is its items.
      anyOf:
        - title: Text
          type: string
        - {title: List of strings, type: array, items: {type: string}}
        - {title: Matrix of characters, type: array, items: {type: array, items: {type: string, minLength: 1, maxLength: 1}}}
        - {title: Matrix of whole numbers, type: array, items: {type: array, items: {type: integer}}}
    Legend:
      description: >-
        Meanings for the symbols of another alphabet, laid over the usual reading. A symbol is a
        character or a number, and for a grid any text. For a grid, a meaning is a cost, `wall`, or
        `start`, `goal` or a one-way cell's direction, such as `up`, which cost 1.
        In an image a symbol is a pixel's own value, or `transparent`. For
        Sokoban it is `wall`, `floor`, `box`, `goal`, `box_on_goal`, `player` or `player_on_goal`; for
        Pac-Man, `wall`, `floor`, `player`, `bean` or `prop`; for tiles, a number or `blank`; for frogs,
        a letter or `empty`. The empty symbol names an empty cell, or what a short row leaves out.
        As a string it is written `0:1,1:wall`.
      anyOf:
        - {title: Object, type: object, maxProperties: 256, additionalProperties: {type: [string, number]}}
        - title: Text
          type: string
        - title: Not given
          type: "null"
    LegendDefault:
      description: >-
        The meaning of every symbol that `legend` does not name, in place of its usual one. A raster's
        `NODATA_value` stays a wall.
      type: [string, number, "null"]
    Move:
      title: A move
      description: A letter; for a grid the cell entered; for frogs the cup that the frog leaves, from 0.
      anyOf: [{type: string, title: A letter}, {$ref: "#/components/schemas/Cell"}, {type: integer, title: A cup}]
    Moves:
      title: Moves
      description: >-
        Up to 16,777,216 moves. Directions are the letters `lurd` or `nsew`, words (`up`, `north`) or arrows, in a plain,
        numbered or printed list, with run lengths as in `3l` and `2(ud)`. Tiles also take the number of the tile that slides,
        a grid takes cells and diagonal directions, and frogs take cups. A list of cells may begin with the start, which is
        then no move, and has no place in the list. Anything else is refused, with the error
        `unreadable_moves`. A saved game's `*` ends `played`. A game that is played backwards, such as `[]rrU`, is refused.
      anyOf:
        - {type: string, title: A text}
        - {type: array, title: Words, items: {type: string}}
        - {type: array, title: Numbers, items: {type: integer}}
        - {type: array, title: Cells entered, items: {$ref: "#/components/schemas/Position"}}
    OnIllegal:
      description: With `skip`, an illegal move changes and costs nothing, and is listed in `skipped`. The default is `stop`.
      type: [string, "null"]
      enum: [stop, skip, null]
    SolutionOptions:
      type: object
      properties:
        solution:
          anyOf: [{$ref: "#/components/schemas/Moves"}, {type: "null", title: Not given}]
          description: Needed by `verify` and `grade`, unless there is a `path`, or a Sokoban level has a stored solution.
        on_illegal: {$ref: "#/components/schemas/OnIllegal"}
    VerifyOptions:
      type: object
      properties:
        include_position: {type: [boolean, "null"], description: Add the `position` after the legal moves.}
    PlayedOptions:
      type: object
      properties:
        played: {anyOf: [{$ref: "#/components/schemas/Moves"}, {type: "null", title: Not given}], description: For `hint` and `analyze`. An illegal move is refused unless it is skipped.}
        on_illegal: {$ref: "#/components/schemas/OnIllegal"}
    Skipped: {type: array, items: {type: integer}, description: "With `on_illegal: skip`: the places of the illegal moves, from 0."}
    GamePosition:
      description: Where the moves have led.
      type: object
      properties:
        level: {type: array, items: {type: string}, description: "Sokoban, in xsb."}
        board: {type: array, items: {type: array, items: {type: integer}}, description: Tiles.}
        row: {type: string, description: Frogs.}
        cell: {$ref: "#/components/schemas/Cell"}
        text: {type: string, description: "PuzzleScript, in a form of its own. `include_board` gives one to read."}
        has_prop: {type: boolean, description: Pac-Man has stepped onto the prop.}
        has_eaten: {type: boolean, description: Pac-Man has eaten the bean.}

    Options:
      type: object
      allOf: [{$ref: "#/components/schemas/Limits"}]
      properties:
        include_path:
          description: Add `path`, and `solution` where the puzzle has one. Off by default.
          type: [boolean, "null"]
    Limits:
      type: object
      properties:
        time_limit_ms:
          description: >-
            10,000 by default. At most 60,000, or 3,600,000 in a job, unless the server allows more.
            It counts from the end of the upload, reading and queueing included; for a job or a batch
            item, from when its work starts.
          type: [integer, "null"]
          minimum: 1
        memory_limit_mb:
          description: For the puzzle and its search. It can only lower what the server has free.
          type: [integer, "null"]
          minimum: 1
        strict:
          description: Refuse what the reader would tidy (letter case, tabs, stray text).
          type: [boolean, "null"]
    BatchOptions:
      description: Every other top-level field is a default for each item. Empty `items` give empty `results`.
      type: object
      properties:
        include_interim:
          description: >-
            With `Accept: application/x-ndjson`, an item that will be tried again also gets a line after
            each try, with its best result so far and `"interim": true`. A long try ends when it finds
            the item's first solution, so that this is sent at once. An item's last line is the final one.
          type: [boolean, "null"]
        table:
          description: >-
            How to read a text that is a table: as `items`, under a header that names their fields, or as one `board`.
            By default a table with both readings is refused.
          type: [string, "null"]
          enum: [auto, items, board, null]
        meta_columns: {type: [string, "null"], description: "Columns of a table, with commas between, that are to come back in `meta` although their names are a field's, or nearly."}
        batch_time_limit_ms:
          description: >-
            For all the items; 55,000 by default, and none in a job. Every item gets a short try
            before any gets a long one. One that never ran has `"started": false`.
            Outside a job, a microsecond an item, up to half the limit, is kept for writing the reply.
          type: [integer, "null"]
          minimum: 1
    PictureOptions:
      type: object
      properties:
        format: {type: [string, "null"], enum: [svg, png, ansi, text, null], description: "`svg` by default, or `png` if `Accept` prefers it."}
        title: {type: [string, "null"], description: By default that of the board in its file.}
        show_faults:
          description: >-
            Draw a Sokoban level that breaks its rules, with the faulty cells marked. Its errors then
            come as warnings. It has no effect with a solution, or on other puzzles.
          type: [boolean, "null"]
    ItemOptions:
      type: object
      properties:
        id: {type: [string, number, "null"], description: Comes back with the item's result.}
        meta: {$ref: "#/components/schemas/Meta"}

    SokobanFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      properties:
        level:
          anyOf: [{$ref: "#/components/schemas/Board"}, {type: "null", title: Not given}]
          description: >-
            Up to 256 by 256 cells, with one player, 1 to 1,024 boxes, and as many goals. Everything
            outside the text is wall.
        objective:
          description: >-
            `moves` by default. `pushes` keeps the walking short too, but proves only the pushes.
            `any` returns the first solution found. `moves_then_pushes` and `pushes_then_moves`
            minimise the first count, and then the second, which the result has in `tie_break`.
          type: [string, "null"]
          enum: [moves, pushes, any, moves_then_pushes, pushes_then_moves, null]
        notation:
          description: |
            Detected from the rows by default.

            | notation | wall | floor | box | goal | box on goal | player | player on goal |
            |---|---|---|---|---|---|---|---|
            | `xsb` | `#` | space `-` `_` | `$` `b` | `.` | `*` `B` | `@` `p` | `+` `P` |
            | `pbf` (one box) | `#` | `.` | `B` | `F` `T` | | `P` `S` | |
            | `hbdw` | `H` | space | `B` | `D` | `C` | `W` | |
          type: [string, "null"]
          enum: [auto, xsb, pbf, hbdw, null]
        index: {type: [integer, "null"], minimum: 1, description: Picks one level of a collection.}
        legend: {$ref: "#/components/schemas/Legend"}
        legend_default: {$ref: "#/components/schemas/LegendDefault"}
        threads:
          description: >-
            The most workers that the search may use. It takes only idle ones, and gives them back
            when other work needs them. The default is the server's `--threads`; without that, a search
            that has run for 100 ms may use one for each CPU. With 1, a search repeats exactly. With
            more, it proves the same cost, but its solution and `stats` may differ from run to run.
          type: [integer, "null"]
          minimum: 1
    Grid:
      title: Grid
      description: >-
        Up to 16,777,216 costs, as a matrix, rows of digits, a drawn maze, or the text of a CSV, Moving AI,
        ESRI ASCII, plain PGM or Tiled file; or a Tiled map as an object.
        Entering a cell costs its value, and the start is not paid. 0 and
        `null` are walls, and so are `inf`, `Infinity`, `NaN` and `NA` in text. In a drawn maze `#` is a
        wall, a space or `.` costs 1, and `S` and `E` (or `G`), or else `A` and `B`, are the default `start`
        and `goal`. A path that starts in a Moving AI map's water needs a `legend` that names `W`, and so do
        `field` and `maps`.
      anyOf:
        - {title: Matrix of values, type: array, items: {type: array, items: {type: [number, string, boolean, "null"]}}}
        - $ref: "#/components/schemas/Board"
        - {title: Object with layers, type: object, required: [layers], properties: {layers: {type: array, items: {type: object}}}}
    GridFile:
      description: >-
        A PNG or PGM image, or a two-dimensional NumPy `.npy` array of booleans, integers or floats. The
        format is told from the content, whatever the Content-Type.
      type: string
      format: binary
    GridReading:
      type: object
      properties:
        legend: {$ref: "#/components/schemas/Legend"}
        legend_default: {$ref: "#/components/schemas/LegendDefault"}
        index: {type: [integer, "null"], minimum: 1, description: Picks one table or maze of a text with many.}
        header:
          description: >-
            Which of a table's first row and first column hold names. `auto`, the default, drops those
            that can't be cells, and refuses those that could be either.
          type: [string, "null"]
          enum: [auto, none, row, column, both, null]
        decimal:
          description: >-
            A table's decimal mark. The other mark may group thousands. By default the table's own
            cells decide, and it is refused if they can't.
          type: [string, "null"]
          enum: [auto, point, comma, null]
        threshold:
          description: >-
            In an image, a pixel darker than this is a wall and any other costs 1. White is 255. The default
            is 128, but 206 in a ROS map: an image of only 0, 205 and 254. It is required if no pixel would
            be open, or the floor has a darker shade that covers over half as much as the walls. Tables and
            arrays refuse it.
          type: [integer, "null"]
          minimum: 0
          maximum: 256
        layer:
          description: >-
            Which layer of a Tiled map with several: its name, its path such as `group/name`, or its number
            among the layers of tiles, from 1.
          type: [string, integer, "null"]
        cost_property:
          description: >-
            The property that holds a tile's cost, in a Tiled map's embedded tile sets. Its value is a number,
            `wall`, or a word that `legend` names, such as `true`. An id that `legend` names comes first, and
            `legend_default` is for tiles without the property.
          type: [string, "null"]
        yaml:
          description: >-
            The text of a ROS map's YAML, of up to 64 KiB, whose image is the grid. Its thresholds, `negate` and
            `mode` decide which pixels are floor, unless `legend` names them. Unknown and transparent ones are
            walls, and colours count by their mean. With `map_id` only its `resolution` and `origin` are used.
            It adds `length_m` and `path_m`.
          type: [string, "null"]
        max_occupancy:
          description: In a ROS map of mode `scale` or `raw`, a partly occupied pixel is floor up to this percentage.
          type: [integer, "null"]
          minimum: 0
          maximum: 99
        robot_radius_m:
          description: >-
            In a ROS map, a cell is a wall if a disc of this radius on its centre would overlap a wall or the
            map's edge. It can't be combined with `blocked` or `changes`.
          type: [number, "null"]
          minimum: 0
    Point:
      description: "In a ROS map's metres: `[x, y]`, `{x, y}`, or the text `x,y`, as in a query string."
      anyOf:
        - {title: Pair of numbers or texts, type: array, items: {type: number}, minItems: 2, maxItems: 2}
        - {title: Object with x and y, type: object, required: [x, y], properties: {x: {type: number}, y: {type: number}}}
        - {title: Value, type: [string, "null"]}
    Diagonal:
      title: Diagonal
      description: >-
        When a diagonal step is allowed, by the two cells it passes between. It costs the root of 2
        times the cell entered. By default `never`; for a Moving AI map `both_sides_open`; for a
        prepared map its own.
      type: string
      enum: [never, both_sides_open, one_side_open, always]
    Hex:
      title: Hex
      description: >-
        The cells are hexagons, with the odd or even rows pushed right (`_r`) or columns pushed down (`_q`). A step
        costs the cell entered. It can't be combined with `diagonal`, `smooth` or `agent_size`. By default `none`;
        for a Tiled or a prepared map its own.
      type: string
      enum: [none, odd_r, even_r, odd_q, even_q]
    Heading:
      title: Heading
      description: >-
        The direction of one of the grid's steps. The last four need `diagonal` or `hex`. Hexagons in pushed rows
        have no `up` or `down`, and those in pushed columns no `left` or `right`.
      type: string
      enum: [up, down, left, right, up_left, up_right, down_left, down_right]
    OneWay:
      title: One-way cells
      description: >-
        Cells with only one step out of them; their links can still be taken. They add to those that a `legend`
        marks by a direction, which cost 1. Of two for the same cell, the later one holds.
      type: array
      items:
        type: object
        required: [at, direction]
        additionalProperties: false
        properties:
          at: {$ref: "#/components/schemas/Position"}
          direction: {$ref: "#/components/schemas/Heading"}
    Changes:
      title: Changes
      description: New costs for some cells. Of two for the same cell, the later one holds.
      type: array
      items:
        type: object
        required: [at, cost]
        additionalProperties: false
        properties:
          at: {$ref: "#/components/schemas/Position"}
          cost: {type: number, minimum: 0, maximum: 1000000000}
    Ground:
      type: object
      allOf: [{$ref: "#/components/schemas/GridReading"}]
      properties:
        grid: {anyOf: [{$ref: "#/components/schemas/Grid"}, {type: "null", title: Not given}]}
        map_id: {type: [string, "null"], description: "A prepared map, in place of `grid`."}
        diagonal: {anyOf: [{$ref: "#/components/schemas/Diagonal"}, {type: "null", title: Not given}]}
        hex: {anyOf: [{$ref: "#/components/schemas/Hex"}, {type: "null", title: Not given}]}
        links:
          description: >-
            One-way jumps for exactly their cost. One to or from a wall is never taken. Where both a step and a
            link join two cells of a path, it is read in the cheaper way.
          type: [array, "null"]
          items:
            type: object
            required: [from, to, cost]
            additionalProperties: false
            properties:
              from: {$ref: "#/components/schemas/Position"}
              to: {$ref: "#/components/schemas/Position"}
              cost: {type: number, minimum: 0, maximum: 1000000000}
        one_way: {anyOf: [{$ref: "#/components/schemas/OneWay"}, {type: "null", title: Not given}]}
        turn_cost:
          description: >-
            Added for each 90 degrees between two steps, in proportion to the angle. The step after a link is
            free of it, and so is the first, unless `heading` is given.
          type: [number, "null"]
          minimum: 0
          maximum: 1000000000
        heading: {anyOf: [{$ref: "#/components/schemas/Heading"}, {type: "null", title: Not given}], description: How the mover faces at the start. It needs `turn_cost`.}
        agent_size:
          description: The mover is a square of this many cells, placed by its top left cell, whose cost it pays.
          type: [integer, "null"]
          minimum: 1
        blocked: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}], description: Walls for this query alone.}
        changes: {anyOf: [{$ref: "#/components/schemas/Changes"}, {type: "null", title: Not given}], description: For this query alone.}
    GridFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}, {$ref: "#/components/schemas/Ground"}]
      properties:
        start: {anyOf: [{$ref: "#/components/schemas/Position"}, {type: "null", title: Not given}]}
        goal: {anyOf: [{$ref: "#/components/schemas/Position"}, {type: "null", title: Not given}]}
        goals: {anyOf: [{$ref: "#/components/schemas/Goals"}, {type: "null", title: Not given}], description: "In place of `goal`: the cheapest of several."}
        start_m: {$ref: "#/components/schemas/Point"}
        goal_m: {$ref: "#/components/schemas/Point"}
        scen:
          description: >-
            For `batch` alone: the text of a Moving AI `.scen` file, in place of `items`. Each line gives a start
            and a goal. All must name one map, of the grid's size.
          type: [string, "null"]
        algorithm:
          description: "`auto`, the default, is the fastest exact method. `astar` is textbook A*; with `links`, `one_way` or `turn_cost` it is the general search."
          type: [string, "null"]
          enum: [auto, astar, null]
        allow_partial: {type: [boolean, "null"], description: "If there is no way, add `partial`."}
        include_explored: {type: [boolean, "null"], description: Add `explored`.}
        via: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}], description: Cells to pass in order. It adds `legs`.}
        via_order:
          description: >-
            `given`, the default, or `best`: the cheapest order of up to 200 `via` cells, which adds `order`. Beyond
            20 cells, or if the memory limit allows no proof, the reply may have a `lower_bound` below its cost.
          type: [string, "null"]
          enum: [given, best, null]
        smooth: {type: [boolean, "null"], description: Add `waypoints`.}
    PacmanFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      properties:
        map:
          anyOf: [{$ref: "#/components/schemas/Board"}, {type: "null", title: Not given}]
          description: >-
            Up to 16,777,216 cells of `.` ground and `X` obstacle, with one `P` (Pac-Man), one `B`
            (the bean) and at most one `S` (the speed prop). A step takes 1 s, or 0.5 s once he has
            stepped onto `S`. The tongue takes 0.2 s a cell, in a line that no `X` crosses.
        index: {type: [integer, "null"], minimum: 1, description: Picks one map of a text with many.}
        legend: {$ref: "#/components/schemas/Legend"}
        legend_default: {$ref: "#/components/schemas/LegendDefault"}
    Cups:
      title: Cups
      description: Up to 64 cups. `*` is the one empty cup, and each letter a colour of frog.
      anyOf:
        - title: Text
          type: string
        - {title: List of characters, type: array, items: {type: string, minLength: 1, maxLength: 1}}
    FrogsFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      properties:
        start: {anyOf: [{$ref: "#/components/schemas/Cups"}, {type: "null", title: Not given}]}
        goal: {anyOf: [{$ref: "#/components/schemas/Cups"}, {type: "null", title: Not given}]}
        index: {type: [integer, "null"], minimum: 1, description: Picks one puzzle of a text with many.}
        legend: {$ref: "#/components/schemas/Legend"}
        max_jump:
          description: How many cups away a frog may jump from; 3 by default.
          type: [integer, "null"]
          minimum: 1

    SokobanRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/SokobanFields"}]
      required: [level]
      properties:
        level: {$ref: "#/components/schemas/Board"}
    GridRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/GridFields"}]
      description: It needs a `start`, and a `goal` or `goals`, unless the grid is a drawn maze, or has a legend, that marks them.
    PacmanRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/PacmanFields"}]
      required: [map]
      properties:
        map: {$ref: "#/components/schemas/Board"}
    FrogsRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/FrogsFields"}]
      required: [start, goal]
      properties:
        start: {$ref: "#/components/schemas/Cups"}
        goal: {$ref: "#/components/schemas/Cups"}

    SokobanItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/SokobanFields"}, {$ref: "#/components/schemas/ValidateOptions"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
    SokobanBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/SokobanItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, optimize, null]
        items:
          description: Without it, `level` may be a whole collection.
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/SokobanItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]
    GridItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/GridFields"}, {$ref: "#/components/schemas/ValidateOptions"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
      properties:
        path: {anyOf: [{$ref: "#/components/schemas/Cells"}, {type: "null", title: Not given}], description: For `verify` and `grade`.}
    GridBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/GridItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, null]
        items:
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/GridItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]
    PacmanItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/PacmanFields"}, {$ref: "#/components/schemas/ValidateOptions"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
    PacmanBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/PacmanItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, null]
        items:
          description: Without it, `map` may hold many maps.
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/PacmanItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]
    FrogsItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/FrogsFields"}, {$ref: "#/components/schemas/ValidateOptions"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
      properties:
        path: {anyOf: [{$ref: "#/components/schemas/Rows"}, {type: "null", title: Not given}], description: For `verify` and `grade`.}
    FrogsBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/FrogsItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, null]
        items:
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/FrogsItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]

    TileBoard:
      title: Tile board
      description: >-
        The numbers 0 to n-1, with 0 for the blank, on 2 by 2 to 10 by 10 cells. As text it is rows of
        numbers, or one line with a square's numbers, and `_` may stand for the blank.
      anyOf:
        - {title: Matrix of whole numbers, type: array, items: {type: array, items: {type: integer, minimum: 0, maximum: 99}}}
        - {title: List of whole numbers, type: array, items: {type: integer, minimum: 0, maximum: 99}}
        - {title: List of strings, type: array, items: {type: string}}
        - title: Text
          type: string
    TilesGoalUsed:
      title: Tiles goal used
      description: Tiles. The goal that was used, with 0 for the blank.
      type: array
      items: {type: array, items: {type: integer}}
    TilesFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      properties:
        board: {anyOf: [{$ref: "#/components/schemas/TileBoard"}, {type: "null", title: Not given}]}
        goal:
          anyOf: [{$ref: "#/components/schemas/TileBoard"}, {type: "null", title: Not given}]
          description: >-
            A board of the same shape, or a name: `blank_last`, the default, is 1 to n-1 in reading order and
            then the blank; `blank_first` has the blank before them; `spiral` has them clockwise from the top
            left corner inwards, and then the blank.
        extra_number:
          description: Which number is no tile, in a line that has one too many and could be read either way.
          type: [string, "null"]
          enum: [first, last, null]
        index: {type: [integer, "null"], minimum: 1, description: Picks one board of a text with many.}
        legend: {$ref: "#/components/schemas/Legend"}
    TilesRequest:
      type: object
      allOf: [{$ref: "#/components/schemas/TilesFields"}]
      required: [board]
      properties:
        board: {$ref: "#/components/schemas/TileBoard"}
    TilesItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/TilesFields"}, {$ref: "#/components/schemas/ValidateOptions"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
    TilesBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/TilesItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, null]
        items:
          description: Without it, `board` may be a text with many boards.
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/TilesItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]
    PuzzlescriptLevelChoice:
      type: object
      properties:
        game: {type: [string, "null"], description: The game's text.}
        index: {type: [integer, "null"], minimum: 1, description: "Picks a level, not counting messages. A game with one level needs none."}
        level:
          description: A level of your own, in place of `index`. Its rows are in the game's legend, as an array or with line breaks.
          type: [array, string, "null"]
          items: {type: string}
    PuzzlescriptFields:
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}, {$ref: "#/components/schemas/PuzzlescriptLevelChoice"}]
      properties:
        objective:
          description: "`moves`, the default, is the fewest key presses. `any` stops at the first solution."
          type: [string, "null"]
          enum: [moves, any, null]
        threads: {type: [integer, "null"], minimum: 1, description: "The most workers that the search may use, as for Sokoban."}
    PuzzlescriptRequest:
      description: >-
        A game whose win can depend on chance or real time can only be validated and drawn. Anything else is
        refused with the error `depends_on_chance`, and its `line`.
      type: object
      allOf: [{$ref: "#/components/schemas/PuzzlescriptFields"}]
      required: [game]
      properties:
        game: {type: string}
    PuzzlescriptReplayOptions:
      type: object
      properties:
        include_board: {type: [boolean, "null"], description: "For `verify` and `grade`: add the `board` that the moves end on."}
        include_playback: {type: [boolean, "null"], description: "For those too: add `playback`."}
    PuzzlescriptItemFields:
      type: object
      allOf: [{$ref: "#/components/schemas/PuzzlescriptFields"}, {$ref: "#/components/schemas/SolutionOptions"}, {$ref: "#/components/schemas/VerifyOptions"}, {$ref: "#/components/schemas/PuzzlescriptReplayOptions"}, {$ref: "#/components/schemas/PlayedOptions"}]
    PuzzlescriptBatch:
      type: object
      allOf: [{$ref: "#/components/schemas/PuzzlescriptItemFields"}, {$ref: "#/components/schemas/BatchOptions"}]
      properties:
        operation:
          description: What is done with each item; `solve` by default.
          type: [string, "null"]
          enum: [solve, validate, verify, hint, analyze, grade, null]
        items:
          description: Without it, every level of `game` is an item.
          type: [array, "null"]
          maxItems: 100000
          items:
            allOf: [{$ref: "#/components/schemas/PuzzlescriptItemFields"}, {$ref: "#/components/schemas/ItemOptions"}]
    PuzzlescriptGenerateRequest:
      description: The level that is picked is the template.
      type: object
      allOf: [{$ref: "#/components/schemas/PuzzlescriptLevelChoice"}, {$ref: "#/components/schemas/GenerateOptions"}]
      required: [game]
      properties:
        game: {type: string}
        movable:
          description: The names of the objects to shuffle, or `player`. By default they are the player, and those that a rule gives a direction or carries to another cell.
          type: [array, string, "null"]
          items: {type: string}
    PuzzlescriptBoard:
      type: object
      required: [kinds, cells]
      properties:
        kinds:
          description: Each distinct cell in order of first appearance, as its objects' names, in lower case and sorted.
          type: array
          items: {type: array, items: {type: string}}
        cells: {type: array, items: {type: array, items: {type: integer}}, description: Rows of places in `kinds`.}
        changes:
          description: Only in a `playback`, whose `cells` are the start. For each legal move, the cells that it changes, as `[row, col, kind]`.
          type: array
          items: {type: array, items: {type: array, items: {type: integer}}}
      example: {kinds: [[background, player], [background]], cells: [[0, 1]], changes: [[[0, 0, 1], [0, 1, 0]]]}
    PuzzlescriptGame:
      description: PuzzleScript, with `include_board`, if the game compiles. A colour is `#rrggbbaa`.
      type: object
      required: [background, has_action, playable, objects]
      properties:
        title: {type: string}
        author: {type: string}
        background: {type: string, description: The colour behind all sprites.}
        has_action: {type: boolean, description: False under `noaction`.}
        playable: {type: boolean, description: False if it depends on chance or real time.}
        objects:
          description: In the order in which they are drawn.
          type: array
          items:
            type: object
            required: [name, sprite]
            properties:
              name: {type: string}
              sprite:
                description: Five rows of five colours, with null where it is transparent.
                type: array
                items: {type: array, items: {type: [string, "null"]}}
    Outcome:
      title: Outcome
      type: object
      required: [puzzle, status, cost, optimal, stats]
      properties:
        puzzle: {type: string}
        status: {type: string, enum: [solved, unsolvable, unknown]}
        cost:
          description: >-
            -1 when unsolvable, and null when unknown. Sokoban counts pushes under `pushes`, and
            moves otherwise; Pac-Man counts seconds, exact to a tenth; frogs count jumps, tiles moves, and PuzzleScript key presses.
          type: [number, "null"]
        optimal: {type: boolean, description: True only if nothing cheaper exists.}
        lower_bound:
          description: Proven, and equal to `cost` when that is optimal. Absent when unsolvable.
          type: number
        stopped_by:
          description: "What ended the search early: `time`, `memory`, `cancelled` or `shutdown`."
          type: string
        started:
          description: >-
            Present, and false, if the search never had its turn: its time, or its batch's, ran out
            or it was cancelled while it waited.
          type: boolean
        reason:
          description: Why it is unsolvable.
          type: object
          required: [code, detail]
          properties:
            code:
              description: >-
                `no_path`, `start_on_wall`, `goal_on_wall`, `different_frogs`, `dead_square`,
                `frozen`, `unreachable_goal`, `exhausted` or `wrong_parity`.
              type: string
            detail: {type: string}
            cells: {type: array, items: {$ref: "#/components/schemas/Cell"}, description: Those to blame.}
        objective: {type: string, description: Sokoban and PuzzleScript.}
        notation: {type: string, description: Sokoban. The notation that was read.}
        moves: {type: integer, description: Sokoban. Those of the solution.}
        pushes: {type: integer, description: Sokoban. Those of the solution.}
        tie_break:
          description: >-
            Sokoban, under `moves_then_pushes` and `pushes_then_moves`, unless the level is unsolvable.
            The second count, among the solutions that are least in the first.
          type: object
          required: [cost, optimal, lower_bound]
          properties:
            cost: {type: [integer, "null"], description: The solution's second count; null without one.}
            optimal: {type: boolean, description: Both counts are proven least.}
            lower_bound: {type: integer, description: Proven.}
        solution:
          description: >-
            Sokoban: LURD, with lower case for walks and upper case for pushes. Pac-Man: `lurd` for
            steps, and one last capital for the direction of the tongue. Tiles: `lurd` for the moves of the blank.
            PuzzleScript: `lurd`, and `x` for the action key.
            A hint for a grid or frogs has an array.
          anyOf: [{type: string, title: Letters}, {type: array, title: Cells or cups, items: {$ref: "#/components/schemas/Move"}}]
        goal:
          description: For a grid with `goals`, the one that was reached. For tiles, the goal that was used.
          anyOf: [{$ref: "#/components/schemas/Cell"}, {$ref: "#/components/schemas/TilesGoalUsed"}]
        explored:
          description: Grid. The first 1,000,000 cells that the search settled, in order.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        order:
          description: "Grid, with `via_order: best`. The places of the `via` cells in the request, from 0, as they are passed."
          type: array
          items: {type: integer}
        legs:
          description: Grid, with `via`. The cost to each of those cells in turn, and then to the goal.
          type: array
          items: {type: number}
        length_m: {type: number, description: "Grid, with `yaml`. The length of the path's steps, in metres."}
        path_m:
          description: Grid, with `yaml` and `include_path`. The centre of each cell of the path, as `[x, y]` in metres.
          type: array
          items: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
        waypoints:
          description: Grid, with `smooth`. Cells of the path, from start to goal, that straight lines can join.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        partial:
          description: Grid. The way to the cell nearest a goal, by Manhattan distance and then by cost.
          type: object
          required: [cost, path]
          properties:
            cost: {type: number}
            path: {type: array, items: {$ref: "#/components/schemas/Cell"}}
            waypoints: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        stored:
          description: >-
            Sokoban. The best solution that the level's pack stores, which the search started from.
            If none solves the level, the first, as far as it is legal.
          type: object
          required: [solved, moves, pushes]
          properties:
            solved: {type: boolean}
            moves: {type: integer}
            pushes: {type: integer}
        next:
          description: A hint. The first move of `solution`; for Sokoban, the moves up to and including the first push.
          allOf: [{$ref: "#/components/schemas/Move"}]
        undo: {type: integer, description: A hint. The fewest moves to take off the end of `played` to reach a solvable position.}
        position: {$ref: "#/components/schemas/GamePosition"}
        skipped: {$ref: "#/components/schemas/Skipped"}
        path:
          description: From the start to the end, both included. For frogs, the rows; else the mover's cells. PuzzleScript has none.
          anyOf:
            - {title: List of cells, type: array, items: {$ref: "#/components/schemas/Cell"}}
            - {title: List of strings, type: array, items: {type: string}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}
        stats:
          type: object
          required: [expanded, solve_ms]
          properties:
            expanded: {type: integer, description: Positions searched.}
            solve_ms: {type: number}
            cached:
              description: >-
                Present, and true, if the server remembered this proven result. `expanded` is then
                that of the search that proved it. `Cache-Control: no-cache` forces a new search.
              type: boolean
    Analysis:
      title: Analysis
      type: object
      allOf: [{$ref: "#/components/schemas/Outcome"}]
      properties:
        level: {type: array, items: {type: string}, description: "Sokoban. The position, as rows of xsb."}
        canonical_id: {$ref: "#/components/schemas/CanonicalId"}
        dead_squares:
          description: Sokoban. The floor cells from which a lone box can reach no goal, in reading order.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        unused_rules:
          description: >-
            PuzzleScript, with a solution. The lines of the rules that `played` and then that solution never fire. A rule
            fires when it changes a cell or gives a command.
          type: array
          items: {type: integer}
        best_moves:
          description: >-
            Every first move of a cheapest solution, in ascending order; for Sokoban, of one with the fewest moves,
            whatever the objective. Empty if the position is solved or unsolvable.
          type: array
          items: {$ref: "#/components/schemas/Move"}
        score: {$ref: "#/components/schemas/Score"}
        difficulty:
          description: >-
            Sokoban. That at which `generate` typically reaches this `score`, with as many boxes. Both are
            absent while there is no solution.
          type: string
          enum: [easy, medium, hard]
    CanonicalId:
      description: >-
        Equal for two levels exactly when they differ only by turning, mirroring, notation,
        decoration outside the walls, or where in its region the player stands.
      type: string
    Score:
      description: >-
        How much thought a level takes: the straight runs of pushes in a solution with the fewest,
        and two for each change of box. That solution stays with one box while it can. Where it is not
        found quickly, the solution at hand is scored.
      type: integer
    GeneratorVersion:
      description: It rises in a release that changes what a seed gives.
      type: integer
    ItemLines:
      title: ItemLines
      description: An item a line. One with `generator` may keep all that `generate` said of it.
      type: string
    ItemTable:
      title: ItemTable
      description: >-
        An item a row, under a header that names the fields, with commas, semicolons or tabs, and at most 1,000 columns.
        An empty cell leaves its field out, but is a `solution` of no moves. The other columns become an object in `meta`.
      type: string
    Meta:
      title: Meta
      description: >-
        Any JSON, which comes back as it was sent. A CSV reply has it in a last column, or has a table's other
        columns, with `meta.` before a name that is taken.
      additionalProperties: true
      items: {additionalProperties: true}
    GenerateOptions:
      title: GenerateOptions
      type: object
      properties:
        seed:
          description: >-
            A whole number, or any text, such as a date. With one `generator` version and the same other fields,
            it always gives the same puzzle. A text that is such a number stands for it. By default it is random.
          type: [integer, string, "null"]
          minimum: 0
          maximum: 9007199254740991
        min_cost: {type: [number, "null"], minimum: 0, description: The least that a puzzle's `cost` may be.}
        max_cost: {type: [number, "null"], exclusiveMinimum: 0, description: "The most. A range far from the costs that are usual for the size may not be met."}
        count:
          description: >-
            How many puzzles, no two with one `canonical_id`, and of at most 16,777,216 cells in all. A larger
            count only adds puzzles.
          type: [integer, "null"]
          minimum: 1
          maximum: 10000
        part:
          description: >-
            `[k, n]` keeps to the k-th of n disjoint parts of all puzzles, from 1. A puzzle's part follows from
            its `canonical_id` and n alone. Sokoban takes n times as long.
          type: [array, "null"]
          items: {type: integer, minimum: 1, maximum: 1000}
          minItems: 2
          maxItems: 2
        time_limit_ms:
          description: By default 10,000; with `count` 55,000, and in a job then the most that a job may have.
          type: [integer, "null"]
          minimum: 1
        memory_limit_mb: {type: [integer, "null"], minimum: 1}
    SokobanGenerateRequest:
      title: SokobanGenerateRequest
      allOf:
        - $ref: "#/components/schemas/GenerateOptions"
        - type: object
          properties:
            rows: {type: [integer, "null"], minimum: 5, maximum: 16, description: "8 by default, with the outer wall."}
            cols: {type: [integer, "null"], minimum: 5, maximum: 16, description: "8 by default."}
            boxes: {type: [integer, "null"], minimum: 1, maximum: 8, description: "3 by default."}
            difficulty: {type: [string, "null"], enum: [easy, medium, hard, null], description: "`medium` by default."}
    GridGenerateRequest:
      title: GridGenerateRequest
      allOf:
        - $ref: "#/components/schemas/GenerateOptions"
        - type: object
          properties:
            rows: {type: [integer, "null"], minimum: 2, maximum: 256, description: "10 by default."}
            cols: {type: [integer, "null"], minimum: 2, maximum: 256, description: "10 by default."}
    PacmanGenerateRequest:
      title: PacmanGenerateRequest
      allOf:
        - $ref: "#/components/schemas/GenerateOptions"
        - type: object
          properties:
            rows: {type: [integer, "null"], minimum: 2, maximum: 256, description: "10 by default."}
            cols: {type: [integer, "null"], minimum: 2, maximum: 256, description: "10 by default."}
    FrogsGenerateRequest:
      title: FrogsGenerateRequest
      allOf:
        - $ref: "#/components/schemas/GenerateOptions"
        - type: object
          properties:
            cups: {type: [integer, "null"], minimum: 3, maximum: 64, description: "7 by default, with the empty one."}
            colours: {type: [integer, "null"], minimum: 1, maximum: 26, description: "2 by default. Fewer than the cups."}
    TilesGenerateRequest:
      title: TilesGenerateRequest
      allOf:
        - $ref: "#/components/schemas/GenerateOptions"
        - type: object
          properties:
            rows: {type: [integer, "null"], minimum: 2, maximum: 10, description: "3 by default. A board of over 10 cells is about 40 random moves from its goal, unless the range says otherwise."}
            cols: {type: [integer, "null"], minimum: 2, maximum: 10, description: "3 by default."}
    GeneratedLevel:
      title: GeneratedLevel
      description: A puzzle, in the fields of its own solve request.
      type: object
      required: [cost, seed, generator, canonical_id]
      properties:
        level: {type: array, items: {type: string}, description: "Sokoban's rows of xsb, or rows in a PuzzleScript game's legend."}
        map: {type: array, items: {type: string}, description: Pac-Man's rows.}
        board: {type: array, items: {type: array, items: {type: integer}}, description: "The tiles, for the default goal."}
        grid: {type: array, items: {type: array, items: {type: integer}}, description: "Costs from 1 to 9, and 0 for a wall."}
        start: {type: [array, string], items: {type: integer}, description: "A grid's cell, or a row of frogs."}
        goal: {type: [array, string], items: {type: integer}}
        cost: {type: number, description: "The least, proven."}
        seed: {type: [integer, string], description: "It gives this puzzle again, with the same fields but `count`."}
        generator: {$ref: "#/components/schemas/GeneratorVersion"}
        canonical_id: {$ref: "#/components/schemas/CanonicalId"}
        difficulty: {type: string, description: "Sokoban, as are the next three."}
        moves: {type: integer, description: The fewest.}
        pushes: {type: integer, description: The fewest.}
        score: {$ref: "#/components/schemas/Score"}
    GeneratedLevels:
      title: Generated levels
      type: object
      required: [seed, generator, levels]
      properties:
        seed: {type: [integer, string], description: It gives these levels again.}
        generator: {$ref: "#/components/schemas/GeneratorVersion"}
        levels: {type: array, items: {$ref: "#/components/schemas/GeneratedLevel"}}
        stopped_by:
          description: >-
            Why there are fewer than `count`: `time`, `memory`, `cancelled`, `shutdown`, or `exhausted`
            when no new level of this size turns up. A warning says so too.
          type: string
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}
    ValidateOptions:
      type: object
      properties:
        include_board: {type: [boolean, "null"], description: "For `validate`: add `boards`."}
    BoardAsRead:
      type: object
      required: [valid]
      properties:
        valid: {type: boolean}
        title: {type: string}
        board:
          description: >-
            As a JSON request gives it, and in the rows and columns that the faults count. A Sokoban level
            is rows of `xsb`, a Pac-Man map or a PuzzleScript level rows, the frogs their start and goal, and a grid or tiles a
            matrix. Sokoban, Pac-Man and frogs are there even if they are not valid, with `?` for an unknown character.
            So are tiles that repeat a number.
          type: array
          items: {anyOf: [{title: Text, type: string}, {title: List of numbers, type: array, items: {type: number}}]}
        line: {type: integer, description: "In a text, the line of its first row, from 1."}
        line_count: {type: integer, description: The lines that its rows take.}
        solution: {type: string, description: "Sokoban. The best stored solution under the `objective`, if one solves the level."}
        position: {$ref: "#/components/schemas/PuzzlescriptBoard", description: PuzzleScript. The board as the first key finds it.}
        notation: {type: string, description: Sokoban. The notation that was read.}
        start: {$ref: "#/components/schemas/Cell", description: "A grid's, if the file or the request has one."}
        goal: {anyOf: [{$ref: "#/components/schemas/Cell"}, {$ref: "#/components/schemas/TilesGoalUsed"}]}
        diagonal: {$ref: "#/components/schemas/Diagonal", description: "Left out if it is `never`."}
        hex: {$ref: "#/components/schemas/Hex", description: "Left out if it is `none`."}
        one_way: {$ref: "#/components/schemas/OneWay", description: Left out if there are none.}
    ValidationReport:
      title: Validation report
      type: object
      allOf: [{$ref: "#/components/schemas/Measures"}]
      required: [puzzle, valid, count, valid_count, errors, warnings]
      properties:
        puzzle: {type: string}
        valid: {type: boolean}
        count: {type: integer, description: The puzzles in the text.}
        valid_count: {type: integer}
        game: {$ref: "#/components/schemas/PuzzlescriptGame"}
        boards: {type: array, items: {$ref: "#/components/schemas/BoardAsRead"}, description: "With `include_board`, one for each puzzle."}
        errors: {type: array, items: {$ref: "#/components/schemas/Fault"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}, description: "What was tidied, too."}
    Verification:
      title: Verification
      type: object
      required: [puzzle, legal, solved, cost]
      properties:
        goal: {$ref: "#/components/schemas/TilesGoalUsed"}
        puzzle: {type: string}
        legal: {type: boolean}
        solved: {type: boolean}
        cost: {type: number, description: Of the legal steps.}
        moves: {type: integer, description: Sokoban.}
        pushes: {type: integer, description: Sokoban.}
        position: {$ref: "#/components/schemas/GamePosition"}
        skipped: {$ref: "#/components/schemas/Skipped"}
        board: {$ref: "#/components/schemas/PuzzlescriptBoard"}
        playback: {$ref: "#/components/schemas/PuzzlescriptBoard"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}
        error:
          type: object
          required: [step, code, detail]
          properties:
            step:
              description: From 0, the move after run lengths are expanded, or the move from `path[step]`.
              type: integer
            code:
              description: >-
                `blocked`, `box_blocked`, `tongue_missed`, `after_the_end`, `not_beside_blank`,
                `wrong_start`, `not_adjacent`, `cuts_corner`, `one_way`, `not_a_jump` or `too_far`; for PuzzleScript,
                `no_action`, `already_won` or `endless_turn`.
              type: string
            detail: {type: string}
    Grade:
      title: A grade
      description: A figure that a limit left unproven is null.
      type: object
      allOf: [{$ref: "#/components/schemas/Verification"}]
      required: [optimal_cost, excess, lost_at, steps]
      properties:
        optimal_cost: {type: [number, "null"], description: The least cost from the start; -1 if there is no solution.}
        excess: {type: [number, "null"], description: "`cost` less that; null unless it is `solved`."}
        lost_at: {type: [integer, "null"], description: "The place in `solution` of the move that lost the game, from 0."}
        stopped_by: {type: string, description: The limit that left some figure unproven.}
        steps:
          description: One for each legal move.
          type: array
          items:
            type: object
            required: [move, cost_to_go, regret]
            properties:
              move: {$ref: "#/components/schemas/Move"}
              cost_to_go: {type: [number, "null"], description: The least cost after it; -1 when the game is lost.}
              regret: {type: [number, "null"], description: Its cost plus the change in the cost to go; null once the game is lost.}
    ItemResult:
      title: Item result
      description: What the route of the batch's `operation` would answer, or the problem that it would give.
      allOf:
        - $ref: "#/components/schemas/ItemLabels"
        - anyOf:
            - $ref: "#/components/schemas/Outcome"
            - $ref: "#/components/schemas/Analysis"
            - $ref: "#/components/schemas/ValidationReport"
            - $ref: "#/components/schemas/Verification"
            - $ref: "#/components/schemas/Grade"
            - $ref: "#/components/schemas/ItemError"
    ItemLabels:
      type: object
      properties:
        item: {type: integer, description: "In a stream, the item's position, from 0."}
        interim: {type: boolean, description: "With `include_interim`: present, and true, if another line for this item follows."}
        id: {type: [string, number]}
        meta: {$ref: "#/components/schemas/Meta"}
        title: {type: string, description: That of a board in a collection.}
        duplicate_of: {type: integer, description: "With `analyze`: the position of the first item with the same `canonical_id`."}
    ItemError:
      title: Item error
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Problem"}
        started: {type: boolean, description: "Present, and false, if the batch ended before the item's turn."}

    BatchResults:
      title: Batch results
      type: object
      required: [results]
      properties:
        results:
          description: In the order of the items.
          type: array
          items: {$ref: "#/components/schemas/ItemResult"}
    JobState: {type: string, enum: [queued, running, done, cancelled, failed]}
    NextPage: {type: [string, "null"], description: "Send it as `next` to get the following page; null on the last."}
    Progress:
      description: It never goes back, even if the job moves to another server.
      type: object
      required: [cost, lower_bound, expanded, items_done, items]
      properties:
        cost: {type: [number, "null"], description: Of the best stored solution; null for a batch.}
        lower_bound: {type: number, description: Proven; 0 for a batch.}
        expanded: {type: integer}
        items_done: {type: integer}
        items: {type: integer}
    EventsPath:
      type: string
      description: The path of the job's event stream, with a token that needs no API key. Whoever has it can read the job.
    Job:
      type: object
      required: [id, state, progress, expires, events]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/JobState"}
        route: {type: string, description: "The path that the job was sent to, such as `/v1/sokoban/batch`."}
        created: {type: string, format: date-time}
        expires: {type: [string, "null"], format: date-time, description: When the job will be deleted. Null until it is over.}
        events: {$ref: "#/components/schemas/EventsPath"}
        progress: {$ref: "#/components/schemas/Progress"}
        best:
          description: While there is no `result`, the best solution that is stored. A batch has none.
          type: object
          required: [cost, solution]
          properties:
            cost: {type: number}
            solution: {type: string, description: "The letters of the moves or, for frogs, the rows with a space between each two."}
        result:
          description: When `done` or `cancelled`, the JSON reply that the request would have had.
          anyOf:
            - $ref: "#/components/schemas/Outcome"
            - $ref: "#/components/schemas/Analysis"
            - $ref: "#/components/schemas/Grade"
            - $ref: "#/components/schemas/BatchResults"
            - $ref: "#/components/schemas/GeneratedLevel"
            - $ref: "#/components/schemas/GeneratedLevels"
        error: {$ref: "#/components/schemas/Problem", description: When `failed`.}
    Fault:
      type: object
      required: [code, detail]
      properties:
        code: {type: string}
        detail: {type: string}
        pointer: {type: string, description: "The field, as a JSON pointer."}
        row: {type: integer}
        col: {type: integer}
        item: {type: integer, description: "From validate: which puzzle of the text, from 0."}
        title: {type: string, description: "From validate: that puzzle's."}
        line: {type: integer, description: "From validate, or in a PuzzleScript game: the line of the text, from 1."}
    Problem:
      description: RFC 9457.
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: Stable.}
        detail: {type: string, description: Names the cause and the mend.}
        errors:
          description: One for each broken rule, and one for each of the first 100 bad characters.
          type: array
          items: {$ref: "#/components/schemas/Fault"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Fault"}}

    Measures:
      type: object
      properties:
        goal: {$ref: "#/components/schemas/TilesGoalUsed"}
        rows: {type: integer}
        cols: {type: integer}
        notation: {type: string, description: Sokoban.}
        boxes: {type: integer, description: Sokoban.}
        goals: {type: integer, description: Sokoban.}
        boxes_on_goals: {type: integer, description: Sokoban.}
        walls: {type: integer, description: Grid.}
        props: {type: integer, description: Pac-Man.}
        cups: {type: integer, description: Frogs.}
        colours: {type: integer, description: Frogs.}
    Costs:
      description: -1 where there is no way.
      type: array
      items: {type: array, items: {type: number}}
    PreparedMap:
      type: object
      required: [map_id, rows, cols, diagonal, tables, landmarks, bytes, shared]
      properties:
        map_id: {type: string, description: 128 bits of a SHA-256 of the grid and the rule.}
        rows: {type: integer}
        cols: {type: integer}
        diagonal: {type: string}
        hex: {type: string, description: Left out for squares.}
        tables:
          description: The tables that this server has made for it so far. Answers are exact with or without them.
          type: array
          items: {type: string, enum: [components, landmarks, hierarchy]}
        landmarks: {type: integer, description: How many it has. A map with a hierarchy needs none.}
        bytes: {type: integer, description: "What it takes of the server's map cache, beyond what it shares with the map that it was edited from."}
        shared: {type: boolean, description: "Its grid is in the store, so every replica knows the id."}
    NumberedMap:
      type: object
      allOf: [{$ref: "#/components/schemas/Measures"}]
      required: [number]
      properties:
        number: {type: integer}
        level: {type: array, items: {type: string}, description: Rows of hbdw.}
        error: {$ref: "#/components/schemas/Problem"}
    PuzzleList:
      type: object
      required: [version, puzzles, limits]
      properties:
        version: {type: string}
        limits: {type: object, additionalProperties: {type: number}}
        puzzles:
          type: array
          items:
            type: object
            required: [name, summary, operations, limits, example]
            properties:
              name: {type: string}
              summary: {type: string}
              operations: {type: array, items: {type: string}}
              limits: {type: object, additionalProperties: {type: number}}
              example: {type: object, additionalProperties: true, description: A solve request that works.}
