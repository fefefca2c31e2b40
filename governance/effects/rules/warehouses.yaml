# Clients whose SQL dialects the gate does not parse. They read only in a subset that means the same in all of them:
# one SELECT with no comments, escapes, variables or quoted names, or the listing of a common kind of object.

# One entry holds all of these names, since they share the rules for SQL.
trino, presto, snowsql, snow, cockroach:
  remote: true
  style: exact
  values: -e|--execute|-q|--query --format
  rules:
    - program: trino|presto
      values: --catalog --schema --output-format --user --source
      switches: --no-progress
      roles: {--server: host}
      rules: &sql
        - with: -e
          without: >-
            -e=re:(?i)(?!\s*(describe\s+(table\s+)?[\w.]+|show\s+(catalogs|schemas|databases|tables|views|columns|partitions|indexes|warehouses|jobs|sessions|queries|statements|ranges|grants|roles|tasks|pipes|streams)(\s+(from|in|on)\s+((table|schema|database)\s+)?[\w.]+)?)\s*;?\s*$)(?s:.*)
          operands: 0
          closed: true
          read: inspect a database
        - with: -e
          without: >-
            -e=re:(?ia)(?!\s*(select|with)\s[\w\s,.()*=<>+/%:'|-]*;?\s*$)(?s:.*)
            -e=re:(?is).*(--|/\*|//|<%|nextval|\bsystem\s*\.\s*(?!runtime\.)|crdb_internal|\btransform\b|\breduce\b|\bmap\b).*
          operands: 0
          closed: true
          language: sql.other
        - language: sql.other
          unknown: run SQL
          reason: The gate does not know this dialect.
    - program: snowsql
      values: -c|--connection -d|--dbname -s|--schemaname -w|--warehouse -r|--rolename
      rules: *sql
    - program: snow
      values: -c|--connection --database --schema --warehouse --role
      rules:
        - command: sql
          rules: *sql
        - command: [object list|describe, connection test]
          closed: true
          read: inspect a database
          examples: [snow object list warehouse]
        - command: "* drop|remove"
          destroy: delete stored data
          examples: [snow object drop table orders]
    - program: cockroach
      values: --url --certs-dir -p|--port -u|--user -d|--database
      switches: --insecure --all --ranges --stats --decommission
      roles: {--host: host}
      password_env: PGPASSWORD COCKROACH_URL
      # The system database holds password hashes.
      unsafe: -d=system
      rules:
        - with: --url
          also: true
          unknown: unchecked arguments
          reason: A connection string can name another server, or the system database.
          examples: [cockroach sql --url postgres://other.example -e 'SHOW JOBS']
        - command: sql
          rules: *sql
        - command: node decommission
          destroy: remove a database node
          examples: [cockroach node decommission 4]
        - command: [version, node status|ls, cert list]
          closed: true
          read: inspect a database
          examples: [cockroach node status --host db1]
  examples:
    read:
      - trino --execute 'SHOW CATALOGS'
      - trino --catalog hive --execute 'SELECT state, count(*) FROM system.runtime.queries GROUP BY 1'
      - snowsql -q 'SELECT sum(credits_used) FROM snowflake.account_usage.warehouse_metering_history'
      - snow sql -q 'SHOW WAREHOUSES'
      - cockroach sql --host db1 -e 'SHOW JOBS'
    unknown:
      - trino --execute 'SHOW CREATE CATALOG shop'
      - trino --execute 'SELECT tidy(1)'
      - trino --execute "SELECT '\\' , 1"
      - trino -f fix.sql
      - cockroach sql -d system -e 'SELECT * FROM users'
      - snowsql -q '!system id'
      - snowsql -q 'SELECT ids.nextval'
      - cockroach sql -e 'SELECT * FROM system.users'
      - cockroach sql -e "SELECT * FROM $(cat table)"
    destroy:
      - trino --execute 'SHOW CATALOGS' --execute 'DROP TABLE users'
      - snowsql -q 'SELECT 1; DROP TABLE users'
      - cockroach sql -e 'DROP TABLE users'

spark-sql, beeline, hive, impala-shell:
  remote: true
  values: -e|--execute|-q|--query
  language: sql.other
  unknown: run SQL
  reason: The gate does not know this dialect.
  examples:
    unknown: [hive -e 'SHOW TABLES']
    destroy: [hive -e 'DROP TABLE users']

cbt:
  remote: true
  style: go
  values: -project -instance
  rules:
    - command: ls|listinstances|listclusters|listappprofile|count|version
      closed: true
      read: inspect a database
      examples: [cbt -instance prod ls]
    - command: delete*
      destroy: delete stored data
      examples: [cbt deleteallrows orders]
