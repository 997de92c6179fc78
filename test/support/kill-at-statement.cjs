// Kills its process outright as soon as that comes to an SQL statement which holds the words in KILL_AT.
const { dlopen } = process;

process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  const prototype = module.exports.Database?.prototype;
  for (const method of prototype ? ['prepare', 'exec'] : []) {
    const original = prototype[method];
    prototype[method] = function (sql, ...others) {
      if (process.env.KILL_AT && sql.includes(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
      return original.call(this, sql, ...others);
    };
  }
};
