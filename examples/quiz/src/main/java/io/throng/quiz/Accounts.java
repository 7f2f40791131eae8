package io.throng.quiz;

import static java.util.Objects.requireNonNull;

import io.throng.model.Disposable;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.quiz.Show.Leader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The players' accounts. Every method but {@link #keepIn} blocks, so they run as offloads.
 *
 * <p>Each sale and prize is one update of the stored row, and nothing is saved when a player leaves. So the lobby and the studio
 * can share the database, and neither overwrites what the other has written.
 */
@Disposable
final class Accounts {
    /** The key of every offload. It makes them run in order and one at a time, so one connection serves them all. */
    static final String QUEUE = "accounts";

    private static final List<String> SCHEMA = List.of(
            """
            create table if not exists account (
                player varchar primary key, score int default 0, coins int default 0,
                hat varchar default 'NONE', colour varchar default 'WHITE')""",
            "create index if not exists ranking on account (score desc, player)",
            "create table if not exists payment (id uuid primary key, is_made boolean)");

    record Account(int coins, Outfit outfit) {}

    /**
     * A prize for several players, or the sale of an outfit to one.
     *
     * @param id makes it take effect only once, however often it is sent to the database
     * @param coins the prize or the price
     */
    record Order(UUID id, List<String> players, int coins, Optional<Outfit> outfit) {}

    /**
     * @param isMade false for a sale to a player who has too few coins
     * @param accounts the players' accounts as they now are
     */
    record Outcome(boolean isMade, Map<String, Account> accounts) {}

    private @Nullable Database database;

    static void logFailure(Throwable failure) {
        LoggerFactory.getLogger(Accounts.class).error("Work on the accounts failed", failure);
    }

    /** The file is opened when it is first needed. */
    void keepIn(Path file) {
        database = new Database(file, SCHEMA);
    }

    /** Makes an account for a new player. */
    Account load(String player) throws SQLException {
        return database().transact(() -> {
            open(player);
            return read(player);
        });
    }

    /** Carries out those of the orders that it has not seen before, and returns the outcome of each once that is on the disk. */
    List<Outcome> pay(List<Order> orders) throws SQLException {
        return database().transact(() -> {
            List<Outcome> outcomes = new ArrayList<>();
            for (Order order : orders) {
                boolean isMade = payOnce(order);
                Map<String, Account> accounts = new HashMap<>();
                for (String player : order.players()) {
                    accounts.put(player, read(player));
                }
                outcomes.add(new Outcome(isMade, accounts));
            }
            database().commitToDisk();
            return outcomes;
        });
    }

    List<Leader> leaders() throws SQLException {
        String query = "select player, score from account where score > 0 order by score desc, player limit ?";
        return database().transact(() -> {
            try (var sql = database().prepare(query, Show.LEADERS);
                    var rows = sql.executeQuery()) {
                List<Leader> leaders = new ArrayList<>();
                while (rows.next()) {
                    leaders.add(new Leader(Contestant.nameOf(rows.getString(1)), rows.getInt(2)));
                }
                return leaders;
            }
        });
    }

    boolean close(boolean deletesFolder) throws SQLException, IOException {
        if (deletesFolder) {
            database().deleteFolder();
        } else {
            database().close();
        }
        return true;
    }

    private Database database() {
        return requireNonNull(database);
    }

    /** If a hung engine wakes and pays the same order at the same moment, the table's key fails one of the two transactions. */
    private boolean payOnce(Order order) throws SQLException {
        try (var sql = database().prepare("select is_made from payment where id = ?", order.id());
                var earlier = sql.executeQuery()) {
            if (earlier.next()) {
                return earlier.getBoolean(1);
            }
        }
        for (String player : order.players()) {
            // A crash can lose a new account, since only payments wait for the disk.
            open(player);
        }
        int rows = order.outfit().isPresent() ? sell(order, order.outfit().get()) : reward(order);
        database().update("insert into payment values (?, ?)", order.id(), rows > 0);
        return rows > 0;
    }

    private int sell(Order order, Outfit outfit) throws SQLException {
        return database()
                .update(
                        "update account set coins = coins - ?1, hat = ?2, colour = ?3 where player = ?4 and coins >= ?1",
                        order.coins(),
                        outfit.hat().name(),
                        outfit.colour().name(),
                        order.players().get(0));
    }

    private int reward(Order order) throws SQLException {
        return database()
                .update(
                        "update account set score = score + 1, coins = least(coins + ?, ?) where player = any(?)",
                        order.coins(),
                        Contestant.MAX_COINS,
                        order.players().toArray(String[]::new));
    }

    private void open(String player) throws SQLException {
        database().update("merge into account (player) values (?)", player);
    }

    private Account read(String player) throws SQLException {
        try (var sql = database().prepare("select coins, hat, colour from account where player = ?", player);
                var row = sql.executeQuery()) {
            row.next();
            return new Account(
                    row.getInt(1), new Outfit(Hat.valueOf(row.getString(2)), Colour.valueOf(row.getString(3))));
        }
    }
}
