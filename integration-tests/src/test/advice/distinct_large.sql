-- sources
CREATE TABLE raw_clicks AS SELECT i AS id, i % 1000 AS page, i % 7 AS device FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE clicks AS SELECT DISTINCT id, page, device FROM raw_clicks;

-- near misses
CREATE TABLE near_filtered_first AS SELECT DISTINCT id, page FROM raw_clicks WHERE page < 10;
CREATE TABLE near_grouped AS SELECT page, device FROM raw_clicks GROUP BY page, device;
