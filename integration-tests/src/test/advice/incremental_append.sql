-- sources
CREATE MACRO events_between(low, high) AS TABLE
SELECT i AS event_id, TIMESTAMP '2025-01-01' + to_seconds(i * 5) AS created_at, i % 997 AS amount
FROM range(low, high) t(i);
CREATE TABLE raw_events AS FROM events_between(0, ${rows} // 2);

-- load
INSERT INTO raw_events
FROM events_between(${rows} // 2 + (${run} - 1) * 1000, ${rows} // 2 + ${run} * 1000);

-- models
CREATE OR REPLACE TABLE events AS
SELECT event_id, created_at, amount * 1.25 AS gross FROM raw_events;

-- near misses
CREATE OR REPLACE TABLE near_shrinking AS SELECT 1 AS n FROM range(${rows} - ${run});
CREATE OR REPLACE TABLE near_constant AS SELECT 1 AS n FROM range(${rows});
CREATE OR REPLACE TABLE near_growing_fast AS SELECT 1 AS n FROM range(${rows} // 4 * ${run});
