package io.throng.quiz;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The connection to an H2 database in a file. The first process to open the file serves it to the others over loopback, and when that
 * process ends, another opens the file itself. So the connection breaks whenever an engine is replaced, and is then made again.
 * If the process that serves the file hangs, the others wait until it wakes or ends.
 *
 * <p>Every method blocks, and only one thread at a time may use it.
 */
final class Database {
    /** Work that can safely run twice, since a broken connection does not tell whether the first run took effect. */
    interface Work<T> {
        T run() throws SQLException;
    }

    private final Path file;
    private final List<String> schema;
    private @Nullable Connection connection;

    /** @param schema the statements to run on each new connection */
    Database(Path file, List<String> schema) {
        this.file = file.toAbsolutePath();
        this.schema = schema;
    }

    /** Runs {@code work} as one transaction. If that fails, it is tried once more on a new connection. */
    <T> T transact(Work<T> work) throws SQLException {
        try {
            return attempt(work);
        } catch (SQLException perhapsBroken) {
            return attempt(work);
        }
    }

    int update(String statement, Object... values) throws SQLException {
        try (var sql = prepare(statement, values)) {
            return sql.executeUpdate();
        }
    }

    PreparedStatement prepare(String statement, Object... values) throws SQLException {
        PreparedStatement sql = requireNonNull(connection).prepareStatement(statement);
        for (int i = 0; i < values.length; i++) {
            sql.setObject(i + 1, values[i]);
        }
        return sql;
    }

    /** Commits, and waits for the disk. H2 otherwise keeps a commit in memory for up to half a second, where a crash would lose it. */
    void commitToDisk() throws SQLException {
        requireNonNull(connection).commit();
        update("checkpoint sync");
    }

    void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(Database.class).debug("The connection was already broken", e);
        }
        connection = null;
    }

    /** Closes the database for everyone, and deletes the folder that it is in. */
    void deleteFolder() throws SQLException, IOException {
        transact(() -> 0);
        try {
            update("shutdown");
        } catch (SQLNonTransientConnectionException e) {
            // When another process serves the file, shutting it down breaks the connection before the answer comes.
            LoggerFactory.getLogger(Database.class).debug("The shutdown ended the connection", e);
        }
        close();
        Path folder = requireNonNull(file.getParent());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path each : files.toList()) {
                Files.deleteIfExists(each);
            }
        }
        Files.delete(folder);
    }

    private <T> T attempt(Work<T> work) throws SQLException {
        try {
            Connection open = connection == null ? connect() : connection;
            T result = work.run();
            open.commit();
            return result;
        } catch (SQLException | RuntimeException e) {
            // Closing also rolls the transaction back.
            close();
            throw e;
        }
    }

    private Connection connect() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Connection made = DriverManager.getConnection("jdbc:h2:" + file + ";AUTO_SERVER=TRUE");
        connection = made;
        for (String statement : schema) {
            update(statement);
        }
        made.setAutoCommit(false);
        return made;
    }
}
