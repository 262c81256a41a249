-- sources
CREATE TABLE orders AS
SELECT hash(i) AS order_id, TIMESTAMP '2020-01-01' + to_seconds(i) AS created_at, 0 AS status
FROM range(${rows} * 2) t(i);
CREATE TABLE near_rising_keys AS SELECT i AS order_id, 0 AS status FROM range(${rows} * 2) t(i);

-- load
CREATE OR REPLACE TABLE changes AS
SELECT hash(i) AS order_id, TIMESTAMP '2020-01-01' + to_seconds(i) AS created_at, ${run} AS status, i
FROM range(${rows} * 2 - 2000, ${rows} * 2 + ${run} * 100) t(i);

-- models
MERGE INTO orders t USING (SELECT order_id, created_at, status FROM changes) s ON t.order_id = s.order_id
WHEN MATCHED THEN UPDATE SET status = s.status
WHEN NOT MATCHED THEN INSERT;

-- near misses
MERGE INTO near_rising_keys t USING (SELECT i AS order_id, status FROM changes) s ON t.order_id = s.order_id
WHEN MATCHED THEN UPDATE SET status = s.status
WHEN NOT MATCHED THEN INSERT;
