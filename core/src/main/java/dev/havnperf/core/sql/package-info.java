/**
 * Reads SQL inside the application: where statements end, what each does, which relations it names,
 * and what must not be stored. Everything here takes linear time, never recurses on its input and
 * accepts any text without throwing. Start at {@link dev.havnperf.core.sql.Script#of}.
 */
@NullMarked
package dev.havnperf.core.sql;

import org.jspecify.annotations.NullMarked;
