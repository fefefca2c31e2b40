// Times in the viewer's zone, and countdowns by the gateway's clock.
const DATE = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const thisYear = new Intl.DateTimeFormat(undefined, DATE);
const otherYear = new Intl.DateTimeFormat(undefined, { ...DATE, year: "numeric" });
let skew = 0;

export function setClock(seconds) {
  skew = seconds * 1000 - Date.now();
}

export function showTimes(root) {
  for (const time of root.querySelectorAll("time[data-as=date]")) {
    const at = new Date(time.dateTime);
    time.textContent = (at.getFullYear() === new Date().getFullYear() ? thisYear : otherYear).format(at);
  }
  countDown();
}

function countDown() {
  for (const time of document.querySelectorAll("time[data-as=countdown]")) {
    const left = Math.ceil((Date.parse(time.dateTime) - Date.now() - skew) / 1000);
    const minutes = Math.floor(left / 60);
    const short = `${minutes}:${String(left % 60).padStart(2, "0")}`;
    const long = `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
    time.textContent = left > 0 ? `${minutes < 60 ? short : long} left` : "expired";
    time.classList.toggle("soon", left < 60);
  }
}

setInterval(countDown, 500);
