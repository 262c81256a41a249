package dev.havnperf.core.capture.catalog;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one table or view.
 *
 * @param id stays the same through renames, and changes when the relation is replaced
 * @param view the statement that defines it, if it is a view
 * @param emptied it was created or left without rows, and no query has filled it since
 * @param formerSize its size, or that of the table that it replaced, before it was emptied
 */
public record Known(
    long id,
    @Nullable ViewDefinition view,
    @Nullable Size size,
    boolean emptied,
    @Nullable Size formerSize) {

  private static final AtomicLong ids = new AtomicLong();

  public static Known table(@Nullable Size size) {
    return new Known(ids.incrementAndGet(), null, size, false, null);
  }

  public static Known view(String sql) {
    return new Known(ids.incrementAndGet(), new ViewDefinition(sql), null, false, null);
  }

  public boolean hasExactSize() {
    return size != null && size.exact();
  }

  public Known withSize(@Nullable Size changed) {
    return new Known(id, view, changed, emptied, formerSize);
  }

  /** Its size stays unknown, since an appender may fill it without any statement. */
  public Known emptiedFrom(@Nullable Size former) {
    return new Known(id, view, null, true, former);
  }

  public Known filled(@Nullable Size changed) {
    return new Known(id, view, changed, false, null);
  }

  /** After rows came or went that were not counted. */
  public Known disturbed() {
    return filled(size == null || size.rows() == 0 ? null : new Size(size.rows(), false));
  }
}
