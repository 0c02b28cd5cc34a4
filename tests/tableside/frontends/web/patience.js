// Takes the wall clock out of a page, so that a test passes however slow the machine is: no message
// fades, no reveal ends, no request is given up, and no view counts as late.
{
  const later = window.setTimeout;
  window.setTimeout = (act, ms) => (ms >= 2000 ? 0 : later(act, ms));
  Date.now = () => 0;

  // A request is out until its body has been read, since only then does the page act on it.
  const [send, read] = [window.fetch, window.Response.prototype.json];
  const counted = (answer) => {
    window.unanswered += 1;
    return answer.finally(() => (window.unanswered -= 1));
  };
  window.unanswered = 0;
  window.fetch = (...request) => counted(send(...request));
  window.Response.prototype.json = function () {
    return counted(read.call(this));
  };
}
