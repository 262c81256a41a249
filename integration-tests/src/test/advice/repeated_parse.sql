-- sources
COPY (SELECT i AS id, i % 50 AS shop, i % 97 AS amount FROM range(${rows} // 2) t(i)) TO '${folder}/sales.csv';
COPY (SELECT i % 97 AS amount FROM range(${rows} // 2) t(i)) TO '${folder}/refunds.csv';

-- models
CREATE OR REPLACE TABLE by_amount AS SELECT amount, max(id) AS id FROM read_csv('${folder}/sales.csv') GROUP BY 1;
CREATE OR REPLACE TABLE by_shop AS SELECT shop, sum(amount) AS amount FROM read_csv('${folder}/sales.csv') GROUP BY 1;
CREATE OR REPLACE TABLE total AS SELECT sum(amount) AS amount FROM read_csv('${folder}/sales.csv');

-- near misses
CREATE TABLE near_only_reader AS SELECT sum(amount) AS amount FROM read_csv('${folder}/refunds.csv');

-- followed
${advice}
CREATE OR REPLACE TABLE by_amount AS SELECT amount, max(id) AS id FROM stg_sales GROUP BY 1;
CREATE OR REPLACE TABLE by_shop AS SELECT shop, sum(amount) AS amount FROM stg_sales GROUP BY 1;
CREATE OR REPLACE TABLE total AS SELECT sum(amount) AS amount FROM stg_sales;
