package dev.havnperf.it.attach;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * An application that loads drivers as plugins. Takes {@code delegation jars driver url}, repeated.
 */
final class PluginHost {
  /** Beyond 15, where JDK 17's reflection starts to define classes below the plugin's loader. */
  static final int BUILDS = 20;

  enum Delegation {
    PLATFORM_PARENT,
    CHILD_FIRST,
    JAVA_ONLY
  }

  private PluginHost() {}

  public static void main(String[] arguments) throws Exception {
    List<Connection> connections = new ArrayList<>();
    for (int i = 0; i < arguments.length; i += 4) {
      ClassLoader loader = loader(Delegation.valueOf(arguments[i]), arguments[i + 1]);
      Driver driver = (Driver) loader.loadClass(arguments[i + 2]).getConstructor().newInstance();
      connections.add(driver.connect(arguments[i + 3], new Properties()));
    }
    for (int i = 0; i < BUILDS; i++) {
      for (Connection connection : connections) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(OneBuild.SQL);
        }
        connection.getMetaData().getSchemas().close();
        connection.getMetaData().getColumns(null, "main", "orders", null).close();
      }
    }
    for (Connection connection : connections) {
      connection.close();
    }
  }

  private static ClassLoader loader(Delegation delegation, String jars) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String jar : jars.split(File.pathSeparator, -1)) {
      urls.add(Path.of(jar).toUri().toURL());
    }
    URL[] path = urls.toArray(URL[]::new);
    return switch (delegation) {
      case PLATFORM_PARENT -> new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
      case CHILD_FIRST, JAVA_ONLY -> new ChildFirstLoader(path, delegation);
    };
  }

  private static final class ChildFirstLoader extends URLClassLoader {
    private final Delegation delegation;

    ChildFirstLoader(URL[] path, Delegation delegation) {
      super(path);
      this.delegation = delegation;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        try {
          return loaded != null ? loaded : findClass(name);
        } catch (ClassNotFoundException e) {
          if (delegation == Delegation.JAVA_ONLY && !name.startsWith("java.")) {
            throw e;
          }
          return getParent().loadClass(name);
        }
      }
    }
  }
}
