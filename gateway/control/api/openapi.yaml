openapi: 3.1.0
info:
  title: Sayso
  version: "1"
  description: >-
    Ask Sayso's gate about an action that you run yourself, and decide proposals.
    Run an action only on the verdict `allow`. Every other answer, and every error, means no.
servers:
  - url: http://127.0.0.1:9720
security:
  - token: []

paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the server answers and can write its journal. The only route that needs no token.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Done"}
        "503": {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus. Any token.
      responses:
        "200": {description: The text exposition format., content: {text/plain: {schema: {type: string}}}}
        "401": &error {$ref: "#/components/responses/Error"}
        "503": *error
  /openapi.json:
    get:
      operationId: describe
      summary: This document. Any token.
      responses:
        "200": {description: This document., content: {application/json: {schema: {type: object}}}}
        "401": *error
        "503": *error
  /v1/actions:
    post:
      operationId: submit
      summary: Submit an action, and get the gate's verdict. Agent token.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}
      responses:
        "200":
          description: Its status, or the files to submit it again with.
          content:
            application/json:
              schema:
                oneOf: [{$ref: "#/components/schemas/Status"}, {$ref: "#/components/schemas/NeedsFiles"}]
        <<: &errors
          "400": *error
          "401": *error
          "403": *error
          "404": *error
          "409": *error
          "413": *error
          "429": *error
          "503": *error
  /v1/actions/{id}/collect:
    post:
      operationId: collect
      summary: Wait for a final verdict. `allow` is given once. Agent token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                wait: {type: number, minimum: 0, maximum: 60, default: 0, description: Seconds.}
                files: {$ref: "#/components/schemas/Files"}
      responses:
        "200":
          description: Its status, as soon as that is final or the wait is over.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        <<: *errors
  /v1/actions/{id}/report:
    post:
      operationId: report
      summary: Say how an allowed action went. Agent token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [ok]
              properties:
                ok: {type: boolean}
                summary: {type: string, maxLength: 200, examples: [exit 0]}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        <<: *errors
  /v1/actions/{id}/withdraw:
    post:
      operationId: withdraw
      summary: Give up, which cancels the card. The idempotency key also serves as `id`. Agent token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Done"}
        <<: *errors
  /v1/proposals:
    get:
      operationId: listProposals
      summary: The latest 200 proposals, newest first. Operator token.
      parameters:
        - {name: state, in: query, schema: {enum: [pending, all], default: pending}}
      responses:
        "200":
          description: The proposals.
          content:
            application/json:
              schema:
                type: object
                required: [proposals]
                properties:
                  proposals: {type: array, items: {$ref: "#/components/schemas/Proposal"}}
        <<: *errors
  /v1/proposals/{id}:
    get:
      operationId: getProposal
      summary: One proposal, with all that its card shows. Operator token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Proposal"}
        <<: *errors
  /v1/proposals/{id}/approve:
    post:
      operationId: approve
      summary: Vote for it as the token's owner. It stays pending until it has its quorum. Operator token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                scope: {$ref: "#/components/schemas/Scope"}
      responses:
        "200": {$ref: "#/components/responses/Proposal"}
        <<: *errors
  /v1/proposals/{id}/deny:
    post:
      operationId: deny
      summary: Deny it as the token's owner. Operator token.
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                reason: {type: string, maxLength: 2000, description: The agent hears it.}
      responses:
        "200": {$ref: "#/components/responses/Proposal"}
        <<: *errors

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: From `sayso token create`.}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Done:
      description: Done.
      content:
        application/json:
          schema: {type: object, required: [ok], additionalProperties: false, properties: {ok: {const: true}}}
    Error:
      description: >-
        400 a bad field; 401 no working token; 403 the wrong kind of token; 404 no such action or proposal;
        409 a reused key, a report that is not awaited, or a vote that does not count; 413 a body over 4 MiB;
        429 too many; 503 the journal is unavailable.
      content:
        application/json:
          schema: {type: object, required: [error], additionalProperties: false, properties: {error: {type: string}}}
    Proposal:
      description: The proposal as it now stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Proposal"}}}
  schemas:
    Effect: {enum: [read, change, unknown, secret, destroy]}
    Scope: {enum: [once, session, always]}
    Names: {type: array, items: {type: string}}
    Path: {type: string, pattern: "^/", maxLength: 4096}
    Submission:
      type: object
      additionalProperties: false
      required: [idempotency_key, tool, arguments, reason, site]
      properties:
        idempotency_key:
          {type: string, minLength: 1, maxLength: 200, description: "The same key and body give the same action."}
        tool: {type: string, examples: [terminal, execute_code, read_file, write_file, patch, cronjob]}
        arguments:
          type: object
          maxProperties: 100
          additionalProperties: {type: [string, number, boolean]}
          description: >-
            terminal: command. execute_code: language, code. read_file: path. write_file: path, content.
            patch: path, old, new. cronjob: action, name, schedule, prompt. The card shows any others too, and shows
            evidence, rollback_plan, risk and their like as the agent's words.
        reason: {type: string, minLength: 1, maxLength: 4000, description: Shown as the agent's words.}
        session: {type: string, maxLength: 200, description: "The client's own, to group actions in the audit."}
        site:
          type: object
          description: Where it would run.
          additionalProperties: false
          required: [host, cwd, home]
          properties:
            agent: {type: string, maxLength: 60}
            host: {type: string, minLength: 1, maxLength: 255}
            cwd: {$ref: "#/components/schemas/Path"}
            home: {$ref: "#/components/schemas/Path"}
            files: {$ref: "#/components/schemas/Files"}
            links:
              type: object
              description: Where each link on the way to the action's paths really leads, by the link's own path.
              additionalProperties: {$ref: "#/components/schemas/Path"}
            reports: {type: boolean, default: true, description: The client will report the outcome.}
            host_prompts:
              type: boolean
              default: false
              description: The client asks its own user, so only what is grave or remote needs a card.
            keeps_variables:
              type: boolean
              default: false
              description: The client's shell keeps what a command exports, so such a command is not a read.
    Files:
      type: object
      description: By path, as `needs_files` gave it. An empty entry says that the client cannot see the file.
      maxProperties: 100
      additionalProperties:
        type: object
        additionalProperties: false
        dependentRequired: {text: [sha256]}
        properties:
          sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
          text: {type: string, maxLength: 262144}
    NeedsFiles:
      type: object
      description: Nothing is on record yet. Submit again, with these in `site.files`.
      additionalProperties: false
      required: [verdict, files]
      properties:
        verdict: {const: needs_files}
        files:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [path, text]
            properties:
              path: {type: string}
              text: {type: boolean, description: The card would show its text. Otherwise send only a digest.}
    Status:
      type: object
      additionalProperties: false
      required: [id, verdict, reason, effect, categories, proposal_id, deadline, approved_by, outcome]
      properties:
        id: {type: string}
        verdict:
          enum: [allow, deny, defer, spent, pending, judging, confirm_files]
          description: >-
            allow: run it now. deny: do not. defer: ask your own user (only with host_prompts).
            spent: its one allow was already given. pending, judging: collect again.
            confirm_files: approved; collect again with `files`, holding their digests as they are now.
        reason: {type: string, description: "For deny and spent, in words fit for an agent."}
        effect: {oneOf: [{$ref: "#/components/schemas/Effect"}, {type: "null"}]}
        categories: {$ref: "#/components/schemas/Names"}
        proposal_id: {type: [string, "null"]}
        deadline: {type: [number, "null"], description: Unix seconds.}
        approved_by: {$ref: "#/components/schemas/Names"}
        outcome: {type: [string, "null"], examples: [succeeded, failed, released, blocked, denied, expired]}
    Proposal:
      type: object
      description: Secrets in it are masked.
      required: [id, state, effect, command, agent, channel, requesters, created_at, deadline, votes, waiting_for, steps]
      properties:
        id: {type: string}
        state:
          enum: [pending, approved, running, succeeded, failed, interrupted, released, lapsed, denied, expired,
                 cancelled, replaced, undelivered]
        effect: {$ref: "#/components/schemas/Effect"}
        command: {type: string}
        agent: {type: string}
        channel: {type: string}
        requesters: {$ref: "#/components/schemas/Names"}
        created_at: {type: number}
        deadline: {type: number}
        scopes: {type: array, items: {$ref: "#/components/schemas/Scope"}}
        votes: {type: object, additionalProperties: {$ref: "#/components/schemas/Scope"}}
        waiting_for: {$ref: "#/components/schemas/Names"}
        ended_by: {type: string}
        note: {type: string}
        steps:
          type: array
          items:
            type: object
            required: [tool, subject, location, findings, exhibits, claims]
            properties:
              tool: {type: string}
              subject: {type: string}
              location: {type: string}
              findings: {type: array, items: {type: object}, description: "The gate's: effect, category, reason."}
              exhibits: {type: array, items: {type: object}, description: "Scripts and edits: title, text."}
              claims: {type: object, description: The agent's words.}
              impact: {$ref: "#/components/schemas/Names"}
              outcome: {type: string}
