package io.throng.quiz;

import static java.util.Objects.requireNonNull;

import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.quiz.Show.Leader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The players' accounts, in an H2 database. Every method blocks, so after {@link #open} they run as offloads.
 *
 * <p>Each sale and prize is one update of the stored row, and nothing is saved when a player leaves. So the lobby and the studio
 * can share the database, and neither overwrites what the other has written.
 */
final class Accounts {
    /** The key of every offload. It makes them run in order and one at a time, so one connection serves them all. */
    static final String QUEUE = "accounts";

    record Account(int coins, Outfit outfit) {}

    private @Nullable Connection database;

    static void logFailure(Throwable failure) {
        LoggerFactory.getLogger(Accounts.class).error("Work on the accounts failed", failure);
    }

    /** The first world to open a file serves it to the other, over loopback. With no file, the database is private and in memory. */
    void open(Optional<Path> file) {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        String url =
                file.map(path -> path.toAbsolutePath() + ";AUTO_SERVER=TRUE").orElse("mem:");
        try {
            database = DriverManager.getConnection("jdbc:h2:" + url);
            update("""
                    create table if not exists account (
                        player varchar primary key, score int default 0, coins int default 0,
                        hat varchar default 'NONE', colour varchar default 'WHITE')""");
            update("create index if not exists ranking on account (score desc, player)");
        } catch (SQLException e) {
            throw new IllegalStateException("cannot open the accounts; check the setting 'database'", e);
        }
    }

    /** Makes an account for a new player. */
    Account load(String player) throws SQLException {
        update("merge into account (player) values (?)", player);
        try (var sql = prepare("select coins, hat, colour from account where player = ?", player);
                var row = sql.executeQuery()) {
            row.next();
            return new Account(
                    row.getInt(1), new Outfit(Hat.valueOf(row.getString(2)), Colour.valueOf(row.getString(3))));
        }
    }

    /** Returns the account after the sale, or empty if it has too few coins. */
    Optional<Account> buy(String player, Outfit outfit, int price) throws SQLException {
        int rows = update(
                "update account set coins = coins - ?1, hat = ?2, colour = ?3 where player = ?4 and coins >= ?1",
                price,
                outfit.hat().name(),
                outfit.colour().name(),
                player);
        return rows == 0 ? Optional.empty() : Optional.of(load(player));
    }

    int reward(List<String> players, int coins) throws SQLException {
        return update(
                "update account set score = score + 1, coins = least(coins + ?, ?) where player = any(?)",
                coins,
                Contestant.MAX_COINS,
                players.toArray(String[]::new));
    }

    List<Leader> leaders() throws SQLException {
        String query = "select player, score from account where score > 0 order by score desc, player limit ?";
        try (var sql = prepare(query, Show.LEADERS);
                var rows = sql.executeQuery()) {
            List<Leader> leaders = new ArrayList<>();
            while (rows.next()) {
                leaders.add(new Leader(Contestant.nameOf(rows.getString(1)), rows.getInt(2)));
            }
            return leaders;
        }
    }

    boolean close() throws SQLException {
        requireNonNull(database).close();
        return true;
    }

    private int update(String statement, Object... values) throws SQLException {
        try (var sql = prepare(statement, values)) {
            return sql.executeUpdate();
        }
    }

    private PreparedStatement prepare(String statement, Object... values) throws SQLException {
        PreparedStatement sql = requireNonNull(database).prepareStatement(statement);
        for (int i = 0; i < values.length; i++) {
            sql.setObject(i + 1, values[i]);
        }
        return sql;
    }
}
