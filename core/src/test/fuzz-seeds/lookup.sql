SELECT count(*) AS n FROM information_schema.columns WHERE lower(table_name) = 't' AND table_schema = current_schema() LIMIT 1
