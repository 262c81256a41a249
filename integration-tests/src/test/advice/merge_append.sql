-- sources
CREATE TABLE events AS SELECT hash(i) AS event_id, i % 9 AS kind FROM range(${rows}) t(i);
CREATE TABLE near_large_slice AS SELECT hash(i) AS event_id, i % 9 AS kind FROM range(120000) t(i);

-- load
CREATE OR REPLACE TABLE arrivals AS
SELECT hash(${rows} + ${run} * 10000 + i) AS event_id, i % 9 AS kind FROM range(10000) t(i);

-- models
DELETE FROM events WHERE event_id IN (SELECT event_id FROM arrivals);
INSERT INTO events SELECT * FROM arrivals;

-- near misses
DELETE FROM near_large_slice WHERE event_id IN (SELECT event_id FROM arrivals);
INSERT INTO near_large_slice SELECT * FROM arrivals;

-- followed
INSERT INTO events SELECT * FROM arrivals;
