-- sources
CREATE TABLE raw_orders AS
SELECT i AS order_id, TIMESTAMP '2020-01-01' + to_seconds(i) AS updated_at, 0 AS status
FROM range(${rows} // 2) t(i);

-- load
UPDATE raw_orders SET status = ${run}, updated_at = make_timestamp(2025, 1, ${run}, 0, 0, 0)
WHERE order_id < 100;
INSERT INTO raw_orders
SELECT ${rows} + ${run} * 1000 + i, make_timestamp(2025, 1, ${run}, 0, 0, 0), 0 FROM range(1000) t(i);

-- models
CREATE OR REPLACE TABLE orders AS
SELECT order_id, updated_at, status > 1 AS shipped FROM raw_orders;

-- near misses
CREATE OR REPLACE TABLE near_small AS FROM raw_orders WHERE order_id >= ${rows} // 2 - 50000;
