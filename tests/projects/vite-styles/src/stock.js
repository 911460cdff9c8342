import { LitElement, css, html } from 'lit';

class StockNote extends LitElement {
  static styles = css`
    p {
      color: #a0a0a0;
    }
    button {
      padding: 20px;
    }
  `;

  render() {
    return html`<p>In stock</p>
      <button class="close" @click=${() => {}}></button>`;
  }
}
customElements.define('stock-note', StockNote);
