package dev.havnperf.analyzer.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts an option that counts days or rows: {@code converter = Count.class}. */
public final class Count implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("0*[1-9]\\d{0,4}")) {
      throw new TypeConversionException("expected a whole number from 1 to 99999, not " + text);
    }
    return Integer.valueOf(text);
  }
}
